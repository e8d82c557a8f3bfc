/** `tool-blocks serve`: the sessions on this machine, as a page. */
import { statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Catalogue } from './catalogue.js';
import { failureAt } from './disk.js';
import { listenOnLoopback, type Loopback, type Upgrade } from './loopback.js';
import { openBrowser } from './server/open-browser.js';
import { servePage } from './server/page-files.js';
import { answerQuestions } from './server/questions.js';

/** A browser keeps comments and visits for each port, so it is the same one whenever that is free. */
const USUAL_PORT = 4747;

const HELP = `Usage: tool-blocks serve [FOLDER…] [--port N] [--no-open]

Serves the sessions of the agents on this machine, or those under the folders, and prints the page's address.
Only this machine can reach it, and only with the key in that address.

      --port N   the port, or 0 for any (default: ${USUAL_PORT}, or any if that is taken)
      --no-open  do not open a browser
  -h, --help`;

function toPort(given: string | undefined): number | undefined {
  if (given === undefined) return undefined;
  if (!/^\d{1,5}$/.test(given) || Number(given) > 65535)
    throw new Error(`--port needs a number from 0 to 65535, not "${given}".`);
  return Number(given);
}

function refuseMissing(folder: string): void {
  try {
    statSync(folder);
  } catch (error) {
    throw failureAt(folder, error);
  }
}

async function listen(upgrade: Upgrade, port: number | undefined): Promise<Loopback> {
  try {
    return await listenOnLoopback(servePage, port ?? USUAL_PORT, upgrade);
  } catch (error) {
    if (port === undefined) return listen(upgrade, 0);
    const { message } = failureAt(`Port ${port}`, error);
    throw new Error(`${message}. Name another with --port, or 0 for any.`, { cause: error });
  }
}

/** `args` are those after `serve`. It resolves once the server listens, which then keeps the process running. */
export async function serve(args: readonly string[]): Promise<void> {
  const { values, positionals: folders } = parseArgs({
    args: [...args],
    allowPositionals: true,
    options: { port: { type: 'string' }, 'no-open': { type: 'boolean' }, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) return console.log(HELP);
  const port = toPort(values.port);
  folders.forEach(refuseMissing);
  const server = await listen(answerQuestions(new Catalogue({ folders })), port);
  console.log(server.url);
  if (process.stdout.isTTY)
    console.log('Whoever has this address on this machine can read your logs. Ctrl+C stops it.');
  if (!values['no-open']) openBrowser(server.ticket());
}
