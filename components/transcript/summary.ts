import type { Item } from './items.js';
import { asFields } from './narrow.js';
import { thinkingSummary } from './thinking-summary.js';
import { Transcript } from './transcript.js';

const TELLING_KEYS = ['command', 'file_path', 'pattern', 'query', 'url', 'path', 'description'];
const ARGUMENT_LENGTH = 80;

function cut(text: string, length: number): string {
  const characters = [...text.slice(0, length * 2 + 2)];
  if (characters.length <= length) return text;
  return length < 1
    ? ''
    : `${characters
        .slice(0, length - 1)
        .join('')
        .trimEnd()}…`;
}

const noted = (label: string, summary: string): string => `(${label}${summary ? `: ${summary}` : ''})`;

export function tellingArgument(input: unknown): string {
  const fields = asFields(input);
  const telling = [...TELLING_KEYS.map((key) => fields[key]), ...Object.values(fields)].find(
    (value) => typeof value === 'string',
  );
  return cut(telling ?? '', ARGUMENT_LENGTH);
}

function describe(item: Item): string {
  if (item.kind === 'message') return item.text;
  if (item.kind === 'thinking') return noted('reasoning', thinkingSummary(item.text));
  if (item.kind !== 'call') return '';
  return noted(`used ${item.name}`, tellingArgument(item.input));
}

/** One line of plain text for a list or a preview, from a transcript or from anything that `push` takes. */
export function summarize(message: unknown, maxLength = 200): string {
  const transcript = message instanceof Transcript ? message : new Transcript();
  if (transcript !== message)
    transcript.push(typeof message === 'string' ? { role: 'assistant', content: message } : message);
  let line = '';
  for (const item of transcript.items) {
    line = `${line} ${describe(item)}`.replace(/\s+/g, ' ').trim();
    if (line.length > maxLength * 2) break;
  }
  return cut(line, maxLength);
}
