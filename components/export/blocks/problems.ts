import type { Problem } from '../../model/items.js';
import { maskSecrets } from '../../queries/redaction/redact.js';
import type { Block } from './block.js';
import { words } from './english.js';
import { paragraph } from './payloads.js';

/** A few more fit at the top of a page before the run is pushed off the screen. */
const MOST_SHOWN_OPEN = 5;

/** A parser's complaint quotes a few characters of the line: too few to be known for a secret, and enough to hold one. */
export const discreet = (message: string): string =>
  maskSecrets(message.replace(/(not valid JSON): [^"]*"[^]*/, '$1.'));

/** What could not be read of a log. */
export function problemBlocks(problems: readonly Problem[]): Block[] {
  const general = problems.filter(({ line }) => line === undefined).map(({ message }) => paragraph(discreet(message)));
  const items = problems
    .filter(({ line }) => line !== undefined)
    .map(({ line, message }) => words.say('problemAtLine', { line: String(line), message: discreet(message) }))
    .map((text) => ({ blocks: [paragraph(text)] }));
  if (items.length === 0) return general;
  const line = { label: words.say('linesSkipped', { count: items.length }) };
  return [
    { type: 'section', line, open: items.length <= MOST_SHOWN_OPEN, blocks: [{ type: 'list', items }] },
    ...general,
  ];
}
