import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import '../formats/all.js';
import type { Problem } from '../model/items.js';
import { Transcript } from '../transcript/transcript.js';
import { subagentFilesOf } from './log-files.js';
import type { Options } from './options.js';

export interface FileProblem extends Problem {
  readonly file: string;
}

export const describeProblem = ({ file, line, message }: FileProblem): string =>
  `${file}${line ? `, line ${line}` : ''}: ${message}`;

export function failureAt(path: string, error: unknown): Error {
  const { errno, message } = error as NodeJS.ErrnoException;
  return new Error(`${path}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`, { cause: error });
}

/** Returns what could not be read of this file. */
async function readInto(transcript: Transcript, path: string): Promise<FileProblem[]> {
  const file = path === '-' ? 'standard input' : path;
  const known = new Set(transcript.problems);
  await transcript.read(path === '-' ? process.stdin : createReadStream(path)).catch((error: unknown) => {
    throw failureAt(file, error);
  });
  return transcript.problems.filter((problem) => !known.has(problem)).map((problem) => ({ ...problem, file }));
}

/** A line's number means nothing without its file, once there are several. */
function withFilesNamed(transcript: Transcript, problems: readonly FileProblem[]): Transcript {
  const named = new Transcript();
  named.push({
    ...transcript.toJSON(),
    problems: problems.map(({ file, line, message }) => ({ line, message: `(${basename(file)}) ${message}` })),
  });
  return named;
}

/** The logs and their subagents' files, as one run. */
export async function readLogs(options: Options): Promise<{ transcript: Transcript; problems: FileProblem[] }> {
  const { logs, output, from } = options;
  const transcript = new Transcript({ format: from });
  const target = output ? await stat(output).catch(() => undefined) : undefined;
  const problems: FileProblem[] = [];
  let fileCount = 0;
  for (const log of logs) {
    for (const path of [log, ...(log === '-' ? [] : await subagentFilesOf(log).catch(() => []))]) {
      const source = await stat(path).catch(() => undefined);
      if (target?.isFile() && source?.ino === target.ino && source.dev === target.dev)
        throw new Error(`${path} is both a log and the output.`);
      problems.push(...(await readInto(transcript, path)));
      fileCount++;
      if (transcript.items.length > 0) continue;
      throw new Error(problems[0] ? describeProblem(problems[0]) : `${log}: It holds no messages or calls.`);
    }
  }
  return { transcript: fileCount > 1 && problems.length ? withFilesNamed(transcript, problems) : transcript, problems };
}
