import { asText, type Fields } from '../../text/narrow.js';

export const timeOf = (record: Fields): number | undefined => Date.parse(asText(record.timestamp) ?? '') || undefined;
