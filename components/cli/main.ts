#!/usr/bin/env node
import { createReadStream } from 'node:fs';
import { stat, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { getSystemErrorMap, parseArgs } from 'node:util';
import '../formats/all.js';
import { asFold, FOLDS } from '../queries/view.js';
import { toHTML } from '../export/index.js';
import { asFields, asText, parseJson } from '../text/narrow.js';
import { Transcript } from '../transcript/transcript.js';
import { subagentFilesOf } from './log-files.js';
import { packageFile, pageAround, themeNames } from './page.js';

const MOST_WARNINGS = 10;

const help = (): string => `Usage: tool-blocks LOG... [options]

Writes an agent's log as one HTML file that opens from disk. LOG is a file in any known
format, or - for standard input. A log's subagent files are picked up.

  -o, --output FILE  where to write (default: standard output)
      --fragment     only the tags, to put in a page of your own
      --theme NAME   ${themeNames().join(', ')} (default: follow the system)
      --fold LEVEL   ${FOLDS.join(', ')} (default: header)
  -h, --help
  -v, --version

A log can hold secrets, such as keys in command output. All of it goes into the file.`;

/** File names and logs are untrusted, and a terminal obeys control characters. */
const complain = (text: string): void => console.error(`tool-blocks: ${text.replace(/\p{Cc}+/gu, ' ')}`);

function failureAt(path: string, error: unknown): Error {
  const { errno, message } = error as NodeJS.ErrnoException;
  return new Error(`${path}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`, { cause: error });
}

/** Returns what could not be read of this file. */
async function readInto(transcript: Transcript, path: string): Promise<string[]> {
  const name = path === '-' ? 'standard input' : path;
  const known = new Set(transcript.problems);
  await transcript.read(path === '-' ? process.stdin : createReadStream(path)).catch((error: unknown) => {
    throw failureAt(name, error);
  });
  return transcript.problems
    .filter((problem) => !known.has(problem))
    .map(({ line, message }) => `${name}${line ? `, line ${line}` : ''}: ${message}`);
}

async function readLogs(logs: readonly string[], output: string | undefined): Promise<Transcript> {
  const transcript = new Transcript();
  const target = output ? await stat(output).catch(() => undefined) : undefined;
  const warnings: string[] = [];
  for (const log of logs) {
    for (const path of [log, ...(log === '-' ? [] : await subagentFilesOf(log).catch(() => []))]) {
      const source = await stat(path).catch(() => undefined);
      if (target?.isFile() && source?.ino === target.ino && source.dev === target.dev)
        throw new Error(`${path} is both a log and the output.`);
      const problems = await readInto(transcript, path);
      if (transcript.items.length === 0) throw new Error(problems[0] ?? `${log}: It holds no messages or calls.`);
      warnings.push(...problems);
    }
  }
  warnings.slice(0, MOST_WARNINGS).forEach(complain);
  if (warnings.length > MOST_WARNINGS) complain(`and ${warnings.length - MOST_WARNINGS} more problems`);
  return transcript;
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      output: { type: 'string', short: 'o' },
      fragment: { type: 'boolean' },
      theme: { type: 'string' },
      fold: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean', short: 'v' },
    },
  });
  const { theme, fragment } = values;
  const output = values.output === '-' ? undefined : values.output;
  const fold = asFold(values.fold);
  if (values.help) return console.log(help());
  if (values.version) return console.log(asText(asFields(parseJson(packageFile('package.json'))).version));
  if (!positionals[0]) throw new Error('Name a log, or - for standard input. See --help.');
  if (values.fold !== undefined && !fold)
    throw new Error(`Unknown fold level "${values.fold}". Use ${FOLDS.join(', ')}.`);
  if (theme !== undefined && !themeNames().includes(theme))
    throw new Error(`Unknown theme "${theme}". Use ${themeNames().join(', ')}.`);
  const markup = toHTML(await readLogs(positionals, output), { fold, toolbar: !fragment });
  const title = positionals[0] === '-' ? 'Transcript' : basename(positionals[0]);
  const text = fragment
    ? theme
      ? markup.replace('<tool-transcript', `$& data-tb-theme="${theme}"`)
      : markup
    : pageAround(markup, title, theme);
  if (output === undefined) return void process.stdout.write(text);
  await writeFile(output, text).catch((error: unknown) => {
    throw failureAt(output, error);
  });
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') complain(failureAt('standard output', error).message);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

main().catch((error: unknown) => {
  complain(error instanceof Error ? error.message : String(error));
  process.exitCode = 1;
});
