import { discreet } from '../export/problems.js';
import { Secrets } from '../queries/redaction/secrets.js';
import { asFields, asText, parseJson } from '../text/narrow.js';
import { failureAt, packageFile } from './disk.js';
import { exportRun } from './export-run.js';
import { help, readOptions } from './options.js';
import { writeOutput } from './output.js';
import { printSessions } from './print-sessions.js';
import { outOfRoom } from './size-limits.js';
import { subcommandOf } from './subcommands.js';

/** Masks the run, and what the command itself writes. It has the user's patterns once the options are read. */
let secrets = new Secrets();

/** File names and logs are untrusted, and a terminal obeys control characters. */
const complain = (text: string): void =>
  console.error(`tool-blocks: ${discreet(secrets.mask(text)).replace(/\p{Cc}+/gu, ' ')}`);

async function main(): Promise<void> {
  const args = process.argv.slice(2);
  const subcommand = subcommandOf(args);
  if (subcommand === 'serve') return (await import('./serve.js')).serve(args.slice(1));
  if (subcommand === 'list' || subcommand === 'search') return printSessions(subcommand, args.slice(1), complain);
  const options = readOptions();
  secrets = new Secrets(options.redaction.patterns);
  if (options.help) return console.log(help());
  if (options.version) return console.log(asText(asFields(parseJson(packageFile('package.json'))).version));
  if (options.logs.length === 0) throw new Error('Name a log, or - for standard input. See --help.');
  const { bytes, warnings, ofSecrets } = await exportRun(options, secrets).catch((error: unknown) => {
    throw outOfRoom(error, options) ?? error;
  });
  await writeOutput(options.output, bytes);
  for (const warning of warnings) complain(warning);
  if (ofSecrets) console.error(`tool-blocks: ${ofSecrets}`);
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
