/** `tool-blocks list` and `tool-blocks search`. */
import { once } from 'node:events';
import { homedir } from 'node:os';
import { parseArgs } from 'node:util';
import { agentName } from '../queries/heading.js';
import { Secrets } from '../queries/redaction/secrets.js';
import type { FoundSession, SessionSummary } from '../sessions/summary.js';
import { markDirectionControls } from '../text/invisible.js';
import { Catalogue } from './catalogue.js';
import { withSlashes } from './disk.js';

type Listed = SessionSummary & Partial<Pick<FoundSession, 'matches'>>;

const HELP = `Usage: tool-blocks list [FOLDER...] [options]
       tool-blocks search TEXT [FOLDER...] [options]

Lists the agents' sessions on this machine, or those under the folders, newest first. search
lists those whose transcript shows TEXT, in any letter case. Put -- before a TEXT that starts
with a dash.

      --json       write one JSON array
      --no-redact  do not mask what looks secret in titles and snippets
  -h, --help`;

const SNIPPETS_SHOWN = 3;

/** A terminal obeys control characters, and a log or a file's name may hold any. */
const harmless = (text: string): string => markDirectionControls(text).replace(/\p{Cc}/gu, '\ufffd');

function shortened(path: string): string {
  const home = withSlashes(homedir());
  return `${path}/`.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
}

function localTime(iso: string): string {
  const date = new Date(iso);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

function forPerson({ agent, title, cwd, updatedAt, path, isWorking, matches = [] }: Listed): string {
  const facts = [localTime(updatedAt), agentName(agent) || agent, cwd && shortened(cwd), isWorking && 'working'];
  const more = matches.length > SNIPPETS_SHOWN ? ['  > and more'] : [];
  const snippets = matches.slice(0, SNIPPETS_SHOWN).map(({ snippet }) => `  > ${snippet}`);
  const lines = [title || '(no title)', `  ${facts.filter(Boolean).join(' · ')}`, `  ${shortened(path)}`];
  return `${[...lines, ...snippets, ...more].map(harmless).join('\n')}\n`;
}

/** JSON leaves these controls as they are. */
const escapeControls = (json: string): string =>
  json.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);

const asJson = ({ id, agent, title, cwd, updatedAt, path, matches }: Listed): string =>
  escapeControls(JSON.stringify({ id, agent, title, cwd: cwd ?? null, updatedAt, path, matches }));

async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Prints each session as soon as it is found. `complain` takes what is meant for standard error. */
export async function printSessions(
  name: 'list' | 'search',
  args: string[],
  complain: (text: string) => void,
): Promise<void> {
  const { values, positionals: folders } = parseArgs({
    args,
    allowPositionals: true,
    options: { json: { type: 'boolean' }, 'no-redact': { type: 'boolean' }, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) return console.log(HELP);
  const text = name === 'search' ? (folders.shift() ?? '') : undefined;
  if (text?.trim() === '') throw new Error('Give the text to search for. See `tool-blocks search --help`.');
  const secrets = new Secrets();
  const catalogue = new Catalogue({
    folders,
    ignoresWorking: values.json,
    mask: values['no-redact'] ? undefined : (each) => secrets.mask(each),
  });
  const missing = catalogue.places.find(({ agent, exists }) => !agent && !exists);
  if (missing) throw new Error(`${missing.path}: no such file or directory`);

  let count = 0;
  for await (const session of text === undefined ? catalogue.list() : catalogue.search(text)) {
    if (values.json) await write(`${count ? ',' : '['}\n${asJson(session)}`);
    else await write(`${count ? '\n' : ''}${forPerson(session)}`);
    count++;
  }
  if (values.json) await write(count ? '\n]\n' : '[]\n');

  for (const { path, message } of catalogue.problems) complain(`${path}: ${message}`);
  for (const { path, note } of catalogue.places) if (note) complain(`${path}: ${note}`);
  if (count || values.json) return;
  complain(text === undefined ? 'No session was found. It looked in:' : 'No session shows that text. It looked in:');
  for (const { path, exists } of catalogue.places)
    console.error(harmless(`  ${shortened(path)}${exists ? '' : ' (not there)'}`));
}
