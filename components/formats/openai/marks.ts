import { asFields, asList, asText, isFields, type Fields } from '../../text/narrow.js';
import type { Marks } from '../format.js';

const ITEM =
  /^(?:(?:function|custom_tool|hosted_tool|computer|(?:local_)?shell|apply_patch|(?:web|file|tool)_search|code_interpreter|image_generation|mcp)_call(?:_output|_result)?|mcp_(?:list_tools|approval_(?:request|response)))$/;
const PART = /^(?:input_(?:text|image|file|audio)|output_text|image_url|refusal)$/;
const MESSAGE_FIELDS = ['tool_calls', 'tool_call_id', 'function_call', 'reasoning_content', 'refusal'];

export const isResponseEvent = ({ type }: Fields): boolean => asText(type)?.startsWith('response.') === true;

export const isChunk = ({ object, choices }: Fields): boolean =>
  object === 'chat.completion.chunk' || (Array.isArray(choices) && !asFields(choices[0]).message);

/** An event of the Agents SDK's run stream, or what the `onStream` of an agent that runs as a tool gets. */
export const isRunEvent = ({ type, event }: Fields): boolean =>
  /^(?:raw_model|run_item|agent_updated)_stream_event$/.test(asText(type ?? asFields(event).type) ?? '');

function isOwnItem(value: unknown): boolean {
  const item = asFields(value);
  const { type, role, content } = item;
  if (typeof role !== 'string')
    return ITEM.test(asText(type) ?? '') || (type === 'reasoning' && Array.isArray(item.summary ?? content));
  return (
    role === 'function' ||
    (role === 'developer' && !('id' in item)) ||
    MESSAGE_FIELDS.some((field) => field in item) ||
    (type === 'message' && role !== 'assistant') ||
    asList(content).some((part) => PART.test(asText(asFields(part).type) ?? ''))
  );
}

export const isOpenAi: Marks = (event) =>
  isResponseEvent(event) ||
  isRunEvent(event) ||
  event.object === 'response' ||
  Array.isArray(event.choices) ||
  isFields(event.rawItem) ||
  (event.type === 'error' && 'sequence_number' in event) ||
  (event.type === undefined && 'model' in event && 'input' in event) ||
  isOwnItem(event) ||
  asList(event.messages ?? event.input ?? event.data).some(isOwnItem);
