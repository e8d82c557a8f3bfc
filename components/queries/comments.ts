/** Comments on the lines of a diff: their shape, and the prompt that passes them to an agent. */
import type { Words } from '../language/words.js';
import { asFields, asList, asText, withoutGaps } from '../text/narrow.js';
import { relativePath } from '../text/paths.js';

export interface DiffComment {
  /** It stays the same when the comment is edited. */
  readonly id: string;
  readonly path: string;
  /** `old` is the file before the change, and `new` the file after it. */
  readonly side: 'old' | 'new';
  /** The first line, counted from 1. Absent where the diff's place in the file is not known. */
  readonly line?: number;
  /** The last line, which is `line` unless the comment is on a range. */
  readonly endLine?: number;
  /** The lines that it is about, as they were when it was written. */
  readonly code?: string;
  readonly text: string;
  /** The call that made the change. */
  readonly callId?: string;
  /** Tells equal lines apart in a diff that has no numbers. Store it as it is. */
  readonly anchor?: string;
}

const asLine = (value: unknown): number | undefined =>
  Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : undefined;

/** Keeps the entries that have a path and a text, and gives each an id of its own. */
export function toComments(list: unknown): DiffComment[] {
  const comments = asList(list).flatMap((entry, index): DiffComment | [] => {
    const fields = asFields(entry);
    const [path, text, line] = [asText(fields.path), asText(fields.text), asLine(fields.line)];
    if (path === undefined || !text) return [];
    const id = typeof fields.id === 'number' ? String(fields.id) : asText(fields.id) || `given-${index}`;
    const endLine = line && Math.max(line, asLine(fields.endLine) ?? line);
    const [code, callId, anchor] = [fields.code, fields.callId, fields.anchor].map(asText);
    const side = fields.side === 'old' ? 'old' : 'new';
    return { id, path, side, text, ...withoutGaps({ line, endLine, code, callId, anchor }) };
  });
  return [...new Map(comments.map((comment) => [comment.id, comment])).values()];
}

/** Such as "lines 3–5". The numbers are not grouped, since an agent or an editor has to read them. */
export function linesName({ line, endLine = line, side }: Omit<DiffComment, 'id' | 'text'>, words: Words): string {
  const values = { line: String(line), endLine: String(endLine) };
  const lines = words.say(!line ? 'commentUnplaced' : endLine === line ? 'commentLine' : 'commentLines', values);
  return side === 'old' ? words.say('commentOldSide', { lines }) : lines;
}

function quoted(code: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${code}\n${fence}`;
}

/** The comments as one message for the agent, by file and then by line. */
export function commentsPrompt(comments: readonly DiffComment[], words: Words, cwd?: string): string {
  const sections = comments
    .map((comment) => ({ ...comment, path: relativePath(comment.path, cwd).replace(/[\r\n]+/g, ' ') }))
    .sort((a, b) => a.path.localeCompare(b.path) || (a.line ?? 0) - (b.line ?? 0))
    .flatMap((comment) => [
      `## ${words.say('commentPlace', { path: comment.path, lines: linesName(comment, words) })}`,
      ...(comment.code === undefined ? [] : [quoted(comment.code)]),
      comment.text,
    ]);
  return `${[words.say('commentsPrompt'), ...sections].join('\n\n')}\n`;
}
