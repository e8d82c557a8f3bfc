/** Composes a file's edits into one diff, from the lines that the edits themselves show. */
import type { FileDiff, FileEdit } from '../model/action.js';
import { hunksOf, type Hunk } from '../text/hunks.js';
import { countLines, sumLines, type FileHistory } from './changed-files.js';
import { textsBehind, wholeDiffOf, type Texts } from './file-texts.js';

/** Consecutive lines of the file, as they first were and as they are now. Each line keeps its line end. */
interface Region {
  /** Counted from 0, in the file as it first was. */
  readonly oldStart: number;
  readonly before: readonly string[];
  readonly after: readonly string[];
}

const linesOf = (text: string): string[] => (text ? text.split(/(?<=\n)/) : []);

/** Sources differ in whether they report line ends. */
const bare = (line: string): string => line.replace(/\r?\n?$/, '');

const growthOf = (regions: readonly Region[]): number =>
  regions.reduce((sum, { before, after }) => sum + after.length - before.length, 0);

/** Nothing, if the old text is there more than once or not at all. */
function replacedOnce(text: string, { before, after }: Texts): string | undefined {
  const at = text.indexOf(before);
  if (at < 0 || at !== text.lastIndexOf(before)) return undefined;
  return text.slice(0, at) + after + text.slice(at + before.length);
}

/** The hunk's old lines with `-`, or its new ones with `+`. */
const sideOf = ({ lines }: Hunk, sign: '+' | '-'): string[] =>
  lines.flatMap((line, at) =>
    line[0] === ' ' || line[0] === sign ? line.slice(1) + (lines[at + 1]?.[0] === '\\' ? '' : '\n') : [],
  );

/** What is known of a file. Each method says whether the change agrees with that. After a no, it is of no more use. */
class KnownFile {
  /** In order, with unseen lines between each two. */
  #regions: Region[] = [];
  /** The one region is all of the file. */
  #isWhole = false;

  get diffs(): FileDiff[] {
    let growth = 0;
    const hunks = this.#regions.flatMap(({ oldStart, before, after }) => {
      const newStart = oldStart + growth;
      growth += after.length - before.length;
      return hunksOf(before.join(''), after.join('')).map((hunk) => ({
        oldStart: hunk.oldStart + oldStart,
        newStart: hunk.newStart + newStart,
        lines: hunk.lines,
      }));
    });
    return hunks.length ? [{ hunks }] : [];
  }

  take(edit: FileEdit): boolean {
    const { change, overwrites, diffs } = edit;
    const whole = wholeDiffOf(edit) ?? (diffs[0] && textsBehind(diffs[0]));
    if (whole) return this.#write(whole);
    if (diffs.length === 0) {
      if (change === 'deleted') return this.#isWhole && this.#write({ before: '', after: '' });
      // Any other edit with no diffs does not say what it changed.
      return change === 'moved' || (overwrites === true && this.#isWhole);
    }
    if (change === 'added' && !this.#write({ before: '', after: '' })) return false;
    return diffs.every((diff) => ('hunks' in diff ? this.#patch(diff.hunks) : this.#replace(diff)));
  }

  /** An empty `before` may only mean that the source does not say what the file held. */
  #write({ before, after }: Texts): boolean {
    const old = linesOf(before);
    if (before || this.#regions.length === 0) {
      if (!this.#splice(0, old, old) || this.#regions.length > 1) return false;
      if (this.#regions[0]!.after.length !== old.length) return false;
    } else if (!this.#isWhole) return false;
    this.#regions = [{ ...this.#regions[0]!, after: linesOf(after) }];
    return (this.#isWhole = true);
  }

  #patch(hunks: readonly Hunk[]): boolean {
    let growth = 0;
    return hunks.every((hunk) => {
      const [old, next] = [sideOf(hunk, '-'), sideOf(hunk, '+')];
      // Sources differ in which old line they name for a hunk that has none.
      const start = old.length ? hunk.oldStart - 1 + growth : hunk.newStart - 1;
      growth += next.length - old.length;
      return old.length + next.length === 0 || this.#splice(start, old, next);
    });
  }

  /** With lines unseen, only text that the run wrote is sure to be the text that is meant. */
  #replace(diff: Texts): boolean {
    const [region, second] = this.#regions.filter(({ after }) => after.join('').includes(diff.before));
    if (!region || second || (!this.#isWhole && region.before.join('').includes(diff.before))) return false;
    const text = replacedOnce(region.after.join(''), diff);
    if (text === undefined) return false;
    // It would join the last known line to one that is unseen.
    if (!this.#isWhole && text && !text.endsWith('\n') && region.after.at(-1)?.endsWith('\n')) return false;
    this.#regions[this.#regions.indexOf(region)] = { ...region, after: linesOf(text) };
    return true;
  }

  /** Puts `next` in place of `old`, which is said to stand at `start` now. The regions that it touches become one. */
  #splice(start: number, old: readonly string[], next: readonly string[]): boolean {
    if (!Number.isSafeInteger(start) || start < 0) return false;
    const end = start + old.length;
    const earlier: Region[] = [];
    const later: Region[] = [];
    let [before, now]: [string[], string[]] = [[], []];
    let [first, growth] = [start, 0];
    const addUnseen = (to: number): void => {
      const lines = old.slice(first + now.length - start, Math.max(0, to - start));
      [before, now] = [before.concat(lines), now.concat(lines)];
    };
    for (const region of this.#regions) {
      const at = region.oldStart + growth;
      growth += region.after.length - region.before.length;
      if (at + region.after.length < start) earlier.push(region);
      else if (at > end) later.push(region);
      else {
        if (at <= start) first = at;
        else addUnseen(at);
        [before, now] = [before.concat(region.before), now.concat(region.after)];
      }
    }
    if (this.#isWhole && (earlier.length > 0 || end > now.length)) return false;
    if (now.length === 0 && this.#wroteElsewhere(old)) return false;
    addUnseen(end);
    if (old.some((line, at) => bare(line) !== bare(now[start - first + at]!))) return false;
    const after = [...now.slice(0, start - first), ...next, ...now.slice(end - first)].map((line, at, all) =>
      at === all.length - 1 || line.endsWith('\n') ? line : `${line}\n`,
    );
    this.#regions = [...earlier, { oldStart: first - growthOf(earlier), before, after }, ...later];
    return true;
  }

  /** Lines that the run wrote turn up at another place if something else has added or removed lines above them. */
  #wroteElsewhere(lines: readonly string[]): boolean {
    const text = `\n${lines.join('')}`;
    const holds = (side: readonly string[]): boolean => `\n${side.join('')}`.includes(text);
    return lines.length > 2 && this.#regions.some(({ before, after }) => holds(after) && !holds(before));
  }
}

/** Replacements at an unknown place compose if each lies inside the text that those before it left. */
function nestedReplacements(edits: readonly FileEdit[]): FileDiff[] | undefined {
  let net: Texts | undefined;
  for (const { change, overwrites, diffs } of edits) {
    if (overwrites || (change !== 'moved' && (change !== 'changed' || diffs.length === 0))) return undefined;
    for (const diff of diffs) {
      if ('hunks' in diff) return undefined;
      const isFresh = !net || net.before === net.after;
      if (!isFresh && !diff.before) return undefined;
      const after: string | undefined = isFresh ? diff.after : replacedOnce(net!.after, diff);
      if (after === undefined) return undefined;
      net = { before: isFresh ? diff.before : net!.before, after };
    }
  }
  return net && net.before !== net.after ? [net] : [];
}

/** What one file's edits come to: an empty list if they cancel out, and nothing if they cannot be composed. */
export function composeEdits(edits: readonly FileEdit[]): readonly FileDiff[] | undefined {
  const file = new KnownFile();
  return edits.every((edit) => file.take(edit)) ? file.diffs : nestedReplacements(edits);
}

export interface NetChange extends FileHistory {
  /** `diffs` is what several edits come to. Otherwise it holds each edit's own, in order. */
  readonly isComposed: boolean;
}

/** A file's history is replaced whenever it gains an edit. */
const netChanges = new WeakMap<FileHistory, NetChange>();

function toNetChange(file: FileHistory): NetChange {
  const edits = file.edits.map(({ edit }) => edit);
  if (edits.length < 2) return { ...file, isComposed: false };
  const diffs = composeEdits(edits);
  if (diffs) return { ...file, ...countLines({ diffs }), diffs, isComposed: true };
  return { ...file, ...sumLines(edits.map(countLines)), isComposed: false };
}

/** The file with its net change as its `diffs` where there is one. Its counts are those of its `diffs`. */
export function netChangeOf(file: FileHistory): NetChange {
  let net = netChanges.get(file);
  if (!net) netChanges.set(file, (net = toNetChange(file)));
  return net;
}
