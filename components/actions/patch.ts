/** The patch language of OpenAI's models: `*** Update File: path`, then hunks that have no line numbers. */
import type { FileDiff, FileEdit } from '../model/action.js';

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.*)\r?$/m;
const MOVE = /^\*\*\* Move to: (.*?)\r?$/m;

/** The changes in the part of a patch that is about one file. */
export function patchDiffs(body: string): FileDiff[] {
  return body.split(/^@@.*\n?/m).flatMap((hunk) => {
    const lines = hunk
      .replace(/^\r?\n|\r?\n$/g, '')
      .split(/\r?\n/)
      .filter((line) => !line.startsWith('***'));
    const without = (sign: string): string =>
      lines.flatMap((line) => (line.startsWith(sign) ? [] : `${line.slice(1)}\n`)).join('');
    return lines.some((line) => /^[+-]/.test(line)) ? { before: without('+'), after: without('-') } : [];
  });
}

export function filesInPatch(patch: string): FileEdit[] {
  const [, ...parts] = patch.split(FILE_HEADER);
  const files: FileEdit[] = [];
  for (let at = 0; at < parts.length; at += 3) {
    const [verb, name = '', body = ''] = parts.slice(at, at + 3);
    const path = name.trim();
    const diffs = patchDiffs(body.split('*** End Patch')[0] ?? '');
    const movedTo = MOVE.exec(body)?.[1];
    if (movedTo) files.push({ path: movedTo, change: 'moved', from: path, diffs });
    else files.push({ path, change: verb === 'Add' ? 'added' : verb === 'Delete' ? 'deleted' : 'changed', diffs });
  }
  return files;
}
