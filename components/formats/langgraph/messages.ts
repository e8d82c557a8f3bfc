/** LangChain's messages, in every form that they are held or stored in. */
import type { ResultFields } from '../../model/call-ledger.js';
import type { Usage } from '../../model/items.js';
import { exactJson } from '../../text/json-text.js';
import { asFields, asList, asText, isFields, textUnder, wordsIn, type Fields } from '../../text/narrow.js';
import { inputFrom, type Line } from '../conversation/entries.js';
import { stopNotice } from '../chat-model/parts.js';
import { isMediaPart, isTextPart, messageEntries, partsOf, resultContent } from '../chat-model/parts.js';
import { callKey, thinkingKey, type Delta } from '../chat-model/streamed-reply.js';
import { usageOf } from '../chat-model/usage.js';
import { linesOf as itemLines } from '../openai/items.js';
import type { Entry } from '../conversation/entries.js';

/** A message's fields, with its sort as a role. */
export interface PlainMessage extends Fields {
  readonly role: string;
  readonly isChunk: boolean;
}

const ROLES = new Map([
  ['human', 'user'],
  ['ai', 'assistant'],
]);
const THINKING = /^(?:reasoning(?:_content)?|thinking|redacted_thinking)$/;
/** Parts that say again what `tool_calls` says. */
const CALL_PART =
  /^(?:tool_use|(?:invalid_|server_)?tool_call_chunk|(?:invalid_)?tool_call|function_?[cC]all|input_json_delta)$/;
const FOR_THE_MODEL = /\n Please fix your mistakes\.$/;
/** What the middleware of LangChain and of Deep Agents tells the model in place of a result. */
const REJECTED = /^User rejected the tool call for `[^`]*`(?: with reason: ([^]*))?/;
const BLOCKED = /^(?:Tool call limit exceeded\. |The tool call `[^`]*` was blocked because )/;
const CANCELLED = /^Tool call \S+ with id \S+ (?:was cancelled|did not complete) - .*$/;
const UNUSABLE =
  /^(?:Tool call \S+ with id \S+ could not be executed - |Failed to parse structured output for tool '|The model has called multiple tools: )/;

/** A node may also return a message as bare text, or as a pair of a role and a text. */
export function toPlain(value: unknown): PlainMessage | undefined {
  if (typeof value === 'string') return { role: 'user', isChunk: false, content: value };
  if (Array.isArray(value))
    return typeof value[0] === 'string' ? toPlain({ type: value[0], content: value[1] as unknown }) : undefined;
  const outer = asFields(value);
  const fields = asFields(outer.lc === 1 ? outer.kwargs : 'content' in outer ? outer : (outer.data ?? outer));
  const sort = asText(outer.lc === 1 ? asList(outer.id).at(-1) : (outer.type ?? fields.role));
  if (sort === undefined) return undefined;
  const name = sort.replace(/Message(?:Chunk)?$/, '').toLowerCase();
  const role = /^(?:generic|chat|message)$/.test(name) ? wordsIn(fields.role) : name;
  return { ...fields, role: ROLES.get(role) ?? role, isChunk: sort.endsWith('Chunk') || 'tool_call_chunks' in fields };
}

const typeOf = (part: Fields): string => wordsIn(part.type);
const isProse = (part: Fields): boolean => isTextPart(part) || isMediaPart(part) || part.type === 'refusal';

function thinkingIn(message: Fields): string {
  const summaryOf = (part: unknown): string[] => partsOf(asFields(part).summary).map(({ text }) => wordsIn(text));
  const parts = partsOf(message.content).filter((part) => THINKING.test(typeOf(part)));
  const texts = parts.flatMap(
    (part) =>
      textUnder(part, ['reasoning', 'thinking']) ?? textUnder(part.reasoning_content, ['text']) ?? summaryOf(part),
  );
  const extra = asFields(message.additional_kwargs);
  return (
    texts.join('') || (textUnder(extra, ['reasoning_content', 'reasoning']) ?? summaryOf(extra.reasoning).join(''))
  );
}

/** The tools that the model's provider ran, and parts of a kind that is not known. */
export function providerLines(message: Fields, key: string): Line[] {
  const parts = [...partsOf(asFields(message.additional_kwargs).tool_outputs), ...partsOf(message.content)];
  return parts.flatMap((given, index): Line[] => {
    const part = given.type === 'non_standard' ? asFields(given.value) : given;
    const type = typeOf(part);
    if (isProse(part) || THINKING.test(type) || CALL_PART.test(type) || /^text(?:_delta)?$/.test(type)) return [];
    const place = `${key}:${asText(part.index) ?? index}`;
    const sourceId = textUnder(part, ['toolCallId', 'tool_call_id', 'tool_use_id', 'id']) ?? place;
    if (/^(?:server_tool_call|\w+_tool_use)$/.test(type)) {
      const input = inputFrom(part.args ?? part.input);
      return [{ kind: 'call', key: callKey(key, sourceId), sourceId, name: wordsIn(part.name), ...input }];
    }
    if (!/_tool_(?:call_)?result$/.test(type))
      return itemLines({ ...part, type: type || 'data' }, asText(part.id) ?? place);
    const content = part.output ?? part.content;
    const error = part.status === 'error' || part.is_error === true || typeOf(asFields(content)).endsWith('_error');
    return [{ kind: 'result', key: `${callKey(key, sourceId)}:result`, sourceId, content, error }];
  });
}

/** A call whose arguments did not parse is never run. */
export const invalidResult = (replyId: string, sourceId: string, content?: string): Entry => ({
  kind: 'result',
  key: `${callKey(replyId, sourceId)}:invalid`,
  sourceId,
  content,
  error: true,
});

function callEntries(message: Fields, key: string): Entry[] {
  const invalid = asList(message.invalid_tool_calls);
  const parsed = [...asList(message.tool_calls), ...invalid];
  const calls = parsed.length ? parsed : asList(asFields(message.additional_kwargs).tool_calls);
  return calls.filter(isFields).flatMap((call, index): Entry[] => {
    const { name, args, arguments: json } = asFields(call.function ?? call);
    const sourceId = asText(call.id) || `${wordsIn(name)}:${index}`;
    const fields = { name: wordsIn(name), ...inputFrom(args ?? json), handedOver: true };
    const entry: Entry = { kind: 'call', key: callKey(key, sourceId), sourceId, ...fields };
    return invalid.includes(call) ? [entry, invalidResult(key, sourceId, asText(call.error))] : [entry];
  });
}

function resultOf({ content, status, additional_kwargs: extra }: Fields): ResultFields {
  const text = typeof content === 'string' ? content : '';
  const { decision } = asFields(asFields(extra).lc_data);
  const rejection = status !== 'success' && REJECTED.exec(text);
  if (rejection) return { content: rejection[1] ?? '', error: true, status: 'denied' };
  if (decision === 'reject' || (status === 'error' && BLOCKED.test(text)))
    return { content, error: true, status: 'denied' };
  if (decision === 'respond') return { content, status: 'skipped' };
  if (CANCELLED.test(text)) return { status: 'interrupted' };
  const error = status === 'error' || FOR_THE_MODEL.test(text) || UNUSABLE.test(text);
  return { content: text ? text.replace(FOR_THE_MODEL, '') : resultContent(content), error };
}

/** Only the provider's own figures have a cost. Joining chunks may have added those up twice, and their tokens then differ. */
export function usageIn({ usage_metadata: given, response_metadata: metadata }: Fields): Usage {
  const own = usageOf(asFields(metadata).token_usage ?? asFields(metadata).usage);
  const usage = usageOf(given);
  return { ...usage, costUsd: own.inputTokens === usage.inputTokens ? own.costUsd : undefined };
}

export const modelOf = (message: Fields): string | undefined =>
  textUnder(message.response_metadata, ['model_name', 'model']);

/** Why the model stopped, in its provider's words. */
export function stopReasonOf(message: Fields): string | undefined {
  const fields = { ...asFields(message.additional_kwargs), ...asFields(message.response_metadata) };
  const reason = textUnder(fields, ['finish_reason', 'finishReason', 'stop_reason', 'stopReason', 'done_reason']);
  return (
    reason ?? textUnder(fields.incomplete_details, ['reason']) ?? (fields.status === 'completed' ? 'stop' : undefined)
  );
}

export function linesOf(message: PlainMessage, key: string, isWhole = true): Line[] {
  const { role, content } = message;
  if (role === 'tool' || role === 'function') {
    const sourceId = textUnder(message, ['tool_call_id', 'name']) ?? key;
    return [{ kind: 'result', key, sourceId, ...resultOf(message) }];
  }
  const extra = asFields(message.additional_kwargs);
  // Middleware gives the model its summaries and reminders as the user's messages.
  if (role === 'user' && typeof extra.lc_source === 'string') {
    const text = partsOf(content)
      .map((part) => wordsIn(part.text))
      .join('\n\n');
    return [{ kind: 'notice', key, topic: extra.lc_source === 'summarization' ? 'compaction' : 'context', text }];
  }
  if (role !== 'assistant') return role === 'remove' ? [] : messageEntries(key, role, partsOf(content));
  const text = thinkingIn(message);
  const calls = callEntries(message, key);
  const prose = [...partsOf(content).filter(isProse), { type: 'refusal', refusal: extra.refusal }];
  const model = modelOf(message);
  const lines: Line[] = [
    ...(text ? [{ kind: 'thinking', key: thinkingKey(key), text } as const] : []),
    ...providerLines(message, key),
    ...messageEntries(key, role, prose, isWhole),
    ...calls,
    ...stopNotice(key, stopReasonOf(message)),
  ];
  const endsTurn = calls.filter(({ kind }) => kind === 'call').length <= asList(message.invalid_tool_calls).length;
  const end: Line = { kind: 'reply-end', replyId: key, endsTurn, model, usage: usageIn(message) };
  return [...lines.map((line) => ({ ...line, model })), end];
}

export function deltaOf(chunk: Fields): Delta {
  const parts = partsOf(chunk.content);
  const texts = parts.filter((part) => isTextPart(part) || part.type === 'text_delta');
  const pieces = asList(chunk.tool_call_chunks).filter(isFields);
  const wholes = asList(chunk.tool_calls).filter(isFields);
  return {
    thinking: thinkingIn(chunk),
    text: texts.map((part) => wordsIn(part.text)).join(''),
    refusal: [asFields(chunk.additional_kwargs), ...parts].map((part) => wordsIn(part.refusal)).join(''),
    annotations: parts.flatMap((part) => asList(part.annotations ?? part.citations)),
    parts: parts.filter(isMediaPart),
    calls: (pieces.length ? pieces : wholes).map(({ index, id, name, args }) => ({
      index,
      id: asText(id),
      name: asText(name),
      json: isFields(args) ? exactJson(args, 0) : wordsIn(args),
    })),
  };
}
