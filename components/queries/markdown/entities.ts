import { OnDemand } from '../../language/on-demand.js';

/** The table of names is 13 kB gzipped, and few answers need it. */
export const entityDecoder = new OnDemand(() => import('entities/decode'));

/** A character reference, as CommonMark knows them. */
export const REFERENCE = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi;

/** Until the decoder has come, a reference stays as it was written. */
export const decodeEntities = (text: string): string =>
  text.replace(REFERENCE, (reference) => entityDecoder.module?.decodeHTMLStrict(reference) ?? reference);
