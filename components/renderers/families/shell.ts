import SquareTerminal from 'lucide/dist/esm/icons/square-terminal.mjs';
import { textUnder } from '../../rows/file-changes.js';
import { asFields, asList } from '../../transcript/narrow.js';
import { familyOf } from '../../transcript/tool-names.js';
import { hasFailed, resultTextOf } from '../outcome.js';
import type { RenderedCall, ToolRenderer } from '../renderer.js';

const COMMAND_KEYS = ['command', 'cmd'];
const EXIT_LINE = /^(?:Error: )?Exit code:? (-?\d+)(?:\r?\n|$)/;

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** Some agents give a command as a list of words. */
export function commandOf(input: unknown): string | undefined {
  const words = asList(asFields(input).command);
  if (words.length && words.every((word) => typeof word === 'string')) return words.map(quoted).join(' ');
  return textUnder(input, COMMAND_KEYS);
}

/** Only a failure starts with this line; in a success it is the command's own output. */
export const exitLineOf = (call: RenderedCall): RegExpExecArray | null =>
  hasFailed(call) ? EXIT_LINE.exec(resultTextOf(call)) : null;

export const shell: ToolRenderer = {
  match: (name) => familyOf(name) === 'shell',
  icon: SquareTerminal,
  summaryKind: 'code',
  getSummary: (input) => commandOf(input) ?? '',
  getFigures(call, { words }) {
    const code = call.result?.details?.exitCode ?? Number(exitLineOf(call)?.[1]);
    return code ? [{ text: words.say('exitCode', { code: String(code) }) }] : [];
  },
};
