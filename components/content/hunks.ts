import type { Hunk } from '../transcript/items.js';
import { diffLines } from './diff.js';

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
