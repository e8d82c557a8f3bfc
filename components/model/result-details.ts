import { toHunks } from '../text/hunks.js';
import type { ResultDetails } from './items.js';
import { asFields, asNumber, asText, withoutGaps } from '../text/narrow.js';

/** The fields that are of the right type and say something, or `undefined` when none does. */
export function toDetails(value: unknown, bounded = (inner: unknown): unknown => inner): ResultDetails | undefined {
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
    structuredContent: bounded(fields.structuredContent) ?? undefined,
    _meta: bounded(fields._meta) ?? undefined,
  });
  return Object.keys(details).length ? details : undefined;
}
