import { diffArrays } from 'diff/lib/diff/array.js';

/** Past either limit, all between the first and the last change shows as removed and then added. */
const MAX_COMPARED_LINES = 20_000;
const MAX_CHANGED_LINES = 600;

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

/** The lines that stay, go and come from one text to another. Line ends count only if nothing else differs. */
export function diffLines(before: string, after: string): Stretch[] {
  const stretches = stretchesOf(linesOf(before), linesOf(after));
  if (before === after || stretches.some(({ sign }) => sign !== ' ')) return stretches;
  const withEnds = (text: string): string[] => text.split(/(?<=\n)/);
  return stretchesOf(withEnds(before), withEnds(after)).map(({ sign, lines }) => ({
    sign,
    lines: lines.map((line) => line.replace(/\r?\n$/, '')),
  }));
}
