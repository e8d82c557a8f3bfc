import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { asFields, parseJson } from '../text/narrow.js';

const AGENT_FILE = /^agent-.*\.jsonl$/;
const LINES_SEARCHED = 50;

async function agentFilesIn(folder: string, recursive: boolean): Promise<string[]> {
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) return [];
  const names = await readdir(folder, { recursive });
  return names
    .filter((name) => AGENT_FILE.test(basename(name)))
    .sort()
    .map((name) => join(folder, name));
}

async function sessionOf(path: string): Promise<unknown> {
  const input = createReadStream(path);
  let count = 0;
  try {
    for await (const line of createInterface({ input })) {
      const { sessionId } = asFields(parseJson(line.trim()));
      if (sessionId !== undefined || ++count === LINES_SEARCHED) return sessionId;
    }
    return undefined;
  } finally {
    input.destroy();
  }
}

/** Those in the log's own folder, and those beside it that are of its session: a project's sessions share a folder. */
export async function subagentFilesOf(log: string): Promise<string[]> {
  const folder = dirname(log);
  const files = await agentFilesIn(join(folder, basename(log, extname(log))), true);
  const shared = [...(await agentFilesIn(folder, false)), ...(await agentFilesIn(join(folder, 'subagents'), true))];
  const session = shared.length && !AGENT_FILE.test(basename(log)) ? await sessionOf(log) : undefined;
  if (session === undefined) return files;
  for (const file of shared) if ((await sessionOf(file)) === session) files.push(file);
  return files;
}
