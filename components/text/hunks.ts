import { diffLines } from './line-diff.js';
import { asList, asNumber, isFields } from './narrow.js';

/** Part of a unified diff. Each line starts with a space, `+` or `-`. */
export interface Hunk {
  readonly oldStart: number;
  readonly newStart: number;
  readonly lines: readonly string[];
}

export const toHunks = (value: unknown): Hunk[] =>
  asList(value)
    .filter(isFields)
    .map((hunk) => ({
      oldStart: asNumber(hunk.oldStart) ?? 1,
      newStart: asNumber(hunk.newStart) ?? 1,
      lines: asList(hunk.lines).filter((line) => typeof line === 'string'),
    }));

/** The hunks of a unified diff of one file. Whatever stands before the first, such as the file's names, is passed over. */
export function parseHunks(diff: string): Hunk[] {
  const hunks: (Hunk & { lines: string[] })[] = [];
  for (const line of diff.replace(/\r?\n$/, '').split(/\r?\n/)) {
    const header = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/.exec(line);
    if (header) hunks.push({ oldStart: Number(header[1]), newStart: Number(header[2]), lines: [] });
    else if (/^(?:[ +\\-]|$)/.test(line)) hunks.at(-1)?.lines.push(line || ' ');
  }
  return hunks;
}

const CONTEXT_LINES = 3;

/** The changes from one text to another, with three lines of context. */
export function hunksOf(before: string, after: string): Hunk[] {
  const stretches = diffLines(before, after);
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

/**
 * Some agents report a change with each leading tab as two spaces. This puts the tabs back, in the lines that `texts`
 * hold: the file as it was, and what was written.
 */
export function restoreTabs(hunks: Hunk[], texts: readonly string[]): Hunk[] {
  if (!texts.some((text) => text.includes('\t'))) return hunks;
  const lines = new Set(texts.flatMap((text) => text.split(/\r?\n/)));
  const spaced = (line: string): string => line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));
  const tabbed = new Map([...lines].filter((line) => line[0] === '\t').map((line) => [spaced(line), line]));
  function restore(signed: string): string {
    const line = signed.slice(1).replace(/\r$/, '');
    return tabbed.has(line) && !lines.has(line) ? signed[0]! + tabbed.get(line)! : signed;
  }
  return hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.map(restore) }));
}
