import { asText } from '../../text/narrow.js';
import type { Marks } from '../format.js';

export const isOpenAi: Marks = (event) =>
  'tool_calls' in event || 'tool_call_id' in event || asText(event.type)?.startsWith('response.') === true;
