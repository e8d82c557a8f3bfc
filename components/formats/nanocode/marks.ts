import { isFields } from '../../text/narrow.js';
import type { Marks } from '../format.js';

export const isNanocode: Marks = ({ type, event }) =>
  type === 'partial_message' || (type === 'claude-event' && isFields(event));
