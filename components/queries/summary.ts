import { tellingArgument } from '../actions/other.js';
import type { Action } from '../model/action.js';
import type { Call, Item } from '../model/items.js';
import { thinkingSummary } from '../text/one-line.js';
import { Transcript } from '../transcript/transcript.js';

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

function targetOf(action: Action): string | undefined {
  switch (action.kind) {
    case 'read':
      return action.path;
    case 'search':
      return action.query ?? action.path;
    case 'edit':
      return action.files.map(({ path }) => path).join(', ');
    case 'shell':
      return action.command;
    case 'web':
      return action.url ?? action.query;
    case 'computer':
      return action.steps.map(({ does, target, text }) => text ?? target ?? does).join(', ');
    case 'delegate':
      return action.title;
    case 'ask':
      return action.questions[0]?.text;
    default:
      return undefined;
  }
}

/** What a call works on, in short. */
const subjectOf = ({ action, input }: Call): string => cut(targetOf(action) || tellingArgument(input), ARGUMENT_LENGTH);

function describe(item: Item): string {
  if (item.kind === 'message') return item.text;
  if (item.kind === 'thinking') return noted('reasoning', thinkingSummary(item.text));
  if (item.kind !== 'call') return '';
  return noted(`used ${item.name}`, subjectOf(item));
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
