import { asFields, asText } from '../../text/narrow.js';
import type { Marks } from '../format.js';

export const isAcp: Marks = ({ method, update }) =>
  asText(method)?.startsWith('session/') === true || 'sessionUpdate' in asFields(update);
