import { asText } from '../../text/narrow.js';
import type { Marks } from '../format.js';

export const isCodex: Marks = ({ type, method }) =>
  /^(?:thread[./]started|session_meta)$/.test(asText(type ?? method) ?? '');
