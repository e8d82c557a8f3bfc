import type { Hunk, ResultDetails } from './items.js';
import { asFields, asList, asNumber, asText, isFields, withoutGaps } from './narrow.js';

export const toHunks = (value: unknown): Hunk[] =>
  asList(value)
    .filter(isFields)
    .map((hunk) => ({
      oldStart: asNumber(hunk.oldStart) ?? 1,
      newStart: asNumber(hunk.newStart) ?? 1,
      lines: asList(hunk.lines).filter((line) => typeof line === 'string'),
    }));

/** The fields that are of the right type and say something, or `undefined` when none does. */
export function toDetails(value: unknown): ResultDetails | undefined {
  const fields = asFields(value);
  const patch = toHunks(fields.patch);
  const details = withoutGaps({
    stderr: asText(fields.stderr) || undefined,
    exitCode: asNumber(fields.exitCode),
    patch: patch.length ? patch : undefined,
    created: fields.created === true || undefined,
    totalLines: asNumber(fields.totalLines),
    width: asNumber(fields.width),
    height: asNumber(fields.height),
  });
  return Object.keys(details).length ? details : undefined;
}
