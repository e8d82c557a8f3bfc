/** What a command means: Codex wraps it in a shell, and says when it only reads or searches. */
import { asCommand } from '../../actions/shell.js';
import type { Action, ReadAction, ShellAction } from '../../model/action.js';
import { asFields, asList, asText, isFields } from '../../text/narrow.js';
import { pathIn, word } from './spelling.js';

const SHELL = /(?:^|[\\/])(?:(?:ba|z|da)?sh|pwsh|powershell|cmd)(?:\.exe)?$/i;
const FLAGS = /^(?:-l?c|(?:-No\w+ )*-Command|\/c)$/i;
const PIECE = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^\s'"\\;&|<>]+)|(\s+)/sy;
const PRINTED_LINES = /^sed -n ['"]?(\d+),(\d+)p['"]? [^|]+$|^[^|]+\| *sed -n ['"]?(\d+),(\d+)p['"]?$/;

/** The words of a line that a POSIX shell would take for one plain command. */
function wordsOf(line: string): string[] | undefined {
  const words = [''];
  for (PIECE.lastIndex = 0; PIECE.lastIndex < line.length;) {
    const [piece, single, double, escaped, bare, space] = PIECE.exec(line) ?? [];
    if (piece === undefined) return undefined;
    const text = single ?? double?.replace(/\\([$`"\\])/g, '$1') ?? escaped ?? bare ?? '';
    words.push(space ? '' : (words.pop() ?? '') + text);
  }
  return words;
}

/** The command as the agent wrote it, from a list of words or a line that quotes them. */
export function commandIn(value: unknown): string {
  const words = (typeof value === 'string' ? wordsOf(value) : asList(value).map((each) => asText(each) ?? '')) ?? [];
  const isWrapped = SHELL.test(words[0] ?? '') && FLAGS.test(words.slice(1, -1).join(' '));
  return (isWrapped ? words.at(-1) : asCommand(value)) ?? '';
}

function rangeIn(command: string): ReadAction['range'] {
  const [first, last] = (PRINTED_LINES.exec(command) ?? []).slice(1).filter(Boolean).map(Number);
  return first ? { first, last } : undefined;
}

function gathering(parts: readonly unknown[]): Pick<ShellAction, 'gathers'> {
  const types = parts.map((part) => word(asFields(part).type));
  if (types.length === 0 || !types.every((type) => ['read', 'search', 'listFiles'].includes(type))) return {};
  return { gathers: types.includes('read') ? 'read' : types.includes('search') ? 'search' : 'list' };
}

/** A command that does several things stays a command, as no one read or search would say all that it did. */
export function commandAction(given: unknown, parsed: unknown, cwd: unknown): Action {
  const command = commandIn(given);
  const parts = asList(parsed);
  const [only] = parts;
  if (!isFields(only) || parts.length > 1) return { kind: 'shell', command, ...gathering(parts) };
  const type = word(only.type);
  const path = pathIn(only.path ?? only.name) || undefined;
  if (type === 'search') return { kind: 'search', query: asText(only.query), path };
  if (type === 'listFiles') return { kind: 'search', path, lists: 'entries' };
  if (type !== 'read' || !path) return { kind: 'shell', command };
  const isRelative = pathIn(cwd) && !/^(?:[\\/~]|[a-z]:)/i.test(path);
  return {
    kind: 'read',
    path: isRelative ? `${pathIn(cwd)}/${path.replace(/^\.\//, '')}` : path,
    range: rangeIn(command),
  };
}
