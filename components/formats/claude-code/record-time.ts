import type { Fields } from '../../text/narrow.js';

export const timeOf = ({ timestamp }: Fields): number | undefined =>
  (typeof timestamp === 'string' && Date.parse(timestamp)) || undefined;
