#!/usr/bin/env node
import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import * as cjkRules from 'marked-cjk-friendly';
import { cjkEmphasis } from '../queries/markdown/lex.js';
import { discreet } from '../export/blocks/problems.js';
import { toHTML, toMarkdown } from '../export/index.js';
import { toPage } from '../export/to-page.js';
import { redact } from '../queries/redaction/redact.js';
import { Secrets, type FoundSecret } from '../queries/redaction/secrets.js';
import { asFields, asText, parseJson } from '../text/narrow.js';
import type { Transcript } from '../transcript/transcript.js';
import { help, readOptions, type Options } from './options.js';
import { packageFile } from './package-files.js';
import { describeProblem, failureAt, readLogs } from './read-logs.js';

const MOST_WARNINGS = 10;

cjkEmphasis.module = cjkRules;

/** Masks what the command itself writes. It has the user's patterns once the options are read. */
let secrets = new Secrets();

/** File names and logs are untrusted, and a terminal obeys control characters. */
const complain = (text: string): void =>
  console.error(`tool-blocks: ${discreet(secrets.mask(text)).replace(/\p{Cc}+/gu, ' ')}`);

function describeSecrets(found: readonly FoundSecret[], areMasked: boolean): string {
  const kinds = [...new Set(found.map(({ kind }) => kind))].join(', ');
  const [values, them] =
    found.length === 1 ? ['1 value that looks', 'it'] : [`${found.length} values that look`, 'them'];
  return areMasked
    ? `Masked ${values} secret (${kinds}).`
    : `The output holds ${values} secret (${kinds}). Use --redact to mask ${them}.`;
}

async function textOf(
  transcript: Transcript,
  { logs: [log = '-'], to, fragment, theme, fold }: Options,
): Promise<string> {
  if (to === 'markdown') return toMarkdown(transcript);
  if (fragment)
    return toHTML(transcript, { fold }).replace('<tool-transcript', theme ? `$& data-tb-theme="${theme}"` : '$&');
  return toPage(transcript, {
    script: packageFile('dist/tool-blocks.js'),
    styles: ['static', ...(theme ? [theme] : [])].map((name) => packageFile(`themes/${name}.css`)),
    title: log === '-' ? undefined : secrets.mask(basename(log)),
    fold,
  });
}

async function main(): Promise<void> {
  const options = readOptions();
  const { output, redaction } = options;
  secrets = new Secrets(redaction?.patterns);
  if (options.help) return console.log(help());
  if (options.version) return console.log(asText(asFields(parseJson(packageFile('package.json'))).version));
  if (options.logs.length === 0) throw new Error('Name a log, or - for standard input. See --help.');
  const { transcript, problems } = await readLogs(options);
  const { transcript: masked, found } = redact(transcript, redaction);
  const text = await textOf(redaction ? masked : transcript, options);
  if (output === undefined) process.stdout.write(text);
  else
    await writeFile(output, text).catch((error: unknown) => {
      throw failureAt(output, error);
    });
  for (const problem of problems.slice(0, MOST_WARNINGS)) complain(describeProblem(problem));
  if (problems.length > MOST_WARNINGS) complain(`and ${problems.length - MOST_WARNINGS} more problems`);
  if (found.length) complain(describeSecrets(found, Boolean(redaction)));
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
