import { diffArrays } from 'diff/lib/diff/array.js';
import type { Hunk } from '../transcript/items.js';

/** Past either limit, all between the first and the last change shows as removed and then added. */
const MAX_COMPARED_LINES = 20_000;
const MAX_CHANGED_LINES = 600;
const CONTEXT_LINES = 3;

interface Stretch {
  readonly sign: ' ' | '+' | '-';
  readonly lines: readonly string[];
}

function linesOf(text: string): string[] {
  const lines = text.split(text.includes('\r') ? /\r?\n/ : '\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

function shareALine(before: string[], after: string[]): boolean {
  const known = new Set(before);
  return after.some((line) => known.has(line));
}

function compare(before: string[], after: string[]): Stretch[] {
  const comparable = before.length + after.length <= MAX_COMPARED_LINES && shareALine(before, after);
  const changes = comparable ? diffArrays(before, after, { maxEditLength: MAX_CHANGED_LINES }) : undefined;
  return (
    changes?.map(({ added, removed, value }) => ({ sign: added ? '+' : removed ? '-' : ' ', lines: value })) ?? [
      { sign: '-', lines: before },
      { sign: '+', lines: after },
    ]
  );
}

function stretchesOf(before: string[], after: string[]): Stretch[] {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const middle = (lines: string[]): string[] => lines.slice(head, lines.length - tail);
  const stretches: Stretch[] = [
    { sign: ' ', lines: before.slice(0, head) },
    ...compare(middle(before), middle(after)),
    { sign: ' ', lines: before.slice(before.length - tail) },
  ];
  return stretches.filter(({ lines }) => lines.length > 0);
}

function hunksBetween(before: string[], after: string[]): Hunk[] {
  const stretches = stretchesOf(before, after);
  const hunks: Hunk[] = [];
  let open: string[] | undefined;
  let oldLine = 1;
  let newLine = 1;
  stretches.forEach(({ sign, lines }, index) => {
    if (sign !== ' ' && !open) {
      const lead = stretches[index - 1]?.lines.slice(-CONTEXT_LINES) ?? [];
      open = lead.map((line) => ` ${line}`);
      hunks.push({ oldStart: oldLine - lead.length, newStart: newLine - lead.length, lines: open });
    }
    const closes = sign === ' ' && (lines.length > 2 * CONTEXT_LINES || index === stretches.length - 1);
    for (const line of closes ? lines.slice(0, CONTEXT_LINES) : lines) open?.push(sign + line);
    if (closes) open = undefined;
    if (sign !== '+') oldLine += lines.length;
    if (sign !== '-') newLine += lines.length;
  });
  return hunks;
}

/** The changes from one text to another, with three lines of context. Line ends count only if nothing else differs. */
export function hunksOf(before: string, after: string): Hunk[] {
  if (before === after) return [];
  const hunks = hunksBetween(linesOf(before), linesOf(after));
  if (hunks.length > 0) return hunks;
  const withEnds = (text: string): string[] => text.split(/(?<=\n)/);
  return hunksBetween(withEnds(before), withEnds(after)).map((hunk) => ({
    ...hunk,
    lines: hunk.lines.map((line) => line.replace(/\r?\n$/, '')),
  }));
}

export function countChanges(hunks: readonly Hunk[]): { added: number; removed: number } {
  const counts = { added: 0, removed: 0 };
  for (const { lines } of hunks) {
    for (const line of lines) {
      if (line[0] === '+') counts.added++;
      else if (line[0] === '-') counts.removed++;
    }
  }
  return counts;
}
