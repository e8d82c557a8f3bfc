import type { Action, ShellAction } from '../model/action.js';
import { asText } from '../text/narrow.js';
import type { Arguments } from './arguments.js';

const LOGIN_SHELL = /(?:^|\/)(?:ba|z)?sh$/;
const EXIT_LINE = /^(?:Error: )?Exit code:? (-?\d+)(?:\r?\n|$)/;

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A command that is given as text or as a list of words. */
export function asCommand(value: unknown): string | undefined {
  if (!Array.isArray(value) || value.length === 0 || !value.every((word) => typeof word === 'string'))
    return asText(value);
  const [program = '', flags, script] = value;
  return value.length === 3 && LOGIN_SHELL.test(program) && flags === '-lc' ? script : value.map(quoted).join(' ');
}

export const shellAction = (args: Arguments): ShellAction => ({
  kind: 'shell',
  command: args.take(['command', 'cmd'], asCommand) ?? '',
  description: args.text('description'),
});

/** Anthropic's first code execution tool, and the one that calls other tools, run Python. */
export function pythonAction(args: Arguments): Action {
  if ('language' in args.fields) return { kind: 'other' };
  return 'command' in args.fields
    ? shellAction(args)
    : { kind: 'shell', command: args.text('code') ?? '', language: 'python' };
}

/** Parts a failure's text from the line before it that gives the exit code. In a success, such a line is output. */
export function splitExitLine(text: string): { exitCode?: number; output: string } {
  const line = EXIT_LINE.exec(text);
  return line ? { exitCode: Number(line[1]), output: text.slice(line[0].length) } : { output: text };
}
