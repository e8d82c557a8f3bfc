/** The content blocks of the Messages API that are not prose. */
import { gestureAction } from '../../actions/computer.js';
import type { Action } from '../../model/action.js';
import type { ResultFields } from '../../model/call-ledger.js';
import { unwrapResultText } from '../../model/content-blocks.js';
import { asFields, asList, asNumber, asText, isFields, type Fields } from '../../text/narrow.js';
import { toHunks } from '../../text/hunks.js';
import { PartialJson } from '../../text/partial-json.js';
import type { Entry } from '../conversation/entries.js';
import type { NoticeTopic } from '../../model/items.js';
import { fingerprint } from '../../text/fingerprint.js';
import { proseKindOf, proseOf, type Origin } from './prose.js';

/** These list the tools that the model may call. */
const BOOKKEEPING: readonly unknown[] = ['mcp_tool_listing', 'tool_addition', 'tool_removal'];

export const isCallBlock = (block: Fields): block is Fields & { id: string } =>
  typeof block.type === 'string' && block.type.endsWith('tool_use') && typeof block.id === 'string';

export const isResultBlock = (block: Fields): block is Fields & { tool_use_id: string } =>
  typeof block.type === 'string' && block.type.endsWith('tool_result') && typeof block.tool_use_id === 'string';

/** A tool of an MCP server, or of a set that is not known, may do anything, whatever it is called. */
export function statedAction({ server_name: server, toolset_name: toolset, name, input }: Fields): Action | undefined {
  if (toolset === 'computer' || toolset === 'browser')
    return gestureAction(asText(name) ?? '', input, toolset === 'browser');
  if (typeof server === 'string') return { kind: 'other', server };
  return typeof toolset === 'string' ? { kind: 'other' } : undefined;
}

/** `scope` is the call's message, or whatever else tells this use of its id from others. */
export const callEntry = (block: Fields & { id: string }, scope: string, origin: Origin): Entry & { kind: 'call' } => ({
  kind: 'call',
  key: `${scope} ${block.id}`,
  sourceId: block.id,
  name: asText(block.name) ?? '',
  input: block.input,
  action: statedAction(block),
  ...origin,
});

export function resultEntry(block: Fields & { tool_use_id: string }, scope: string, origin: Origin): Entry {
  const { tool_use_id: sourceId } = block;
  return {
    kind: 'result',
    key: `${scope} result of ${sourceId}`,
    sourceId,
    isExact: true,
    ...origin,
    ...resultOf(block),
  };
}

const isMediaBlock = ({ type }: Fields): boolean => type === 'image' || type === 'document';

export const blocksOf = (content: unknown): readonly Fields[] =>
  typeof content === 'string' || typeof content === 'number'
    ? [{ type: 'text', text: String(content) }]
    : asList(content).map((block) => (typeof block === 'string' ? { type: 'text', text: block } : asFields(block)));

/** An entry of a response's `incomplete_content`, as the block that it would have become. */
export function begunBlock(entry: unknown): Fields {
  const { type, tool_use_id: id, partial_json: json, ...fields } = asFields(entry);
  const input = new PartialJson();
  input.push(asText(json) ?? '');
  const block = { ...fields, type: asText(type)?.replace(/^incomplete_/, ''), id, input: input.value };
  return isCallBlock(block) || proseKindOf(block) ? block : asFields(entry);
}

function unwrapped(content: unknown): unknown {
  if (typeof content === 'string') return unwrapResultText(content);
  if (!Array.isArray(content)) return content;
  return asList(content).map((block) =>
    isFields(block) && block.type === 'text' && typeof block.text === 'string'
      ? { type: 'text', text: unwrapResultText(block.text) }
      : block,
  );
}

/** A file in the container, of which only the id is known. */
const fileOf = (block: unknown): Fields => ({ type: 'media', kind: 'document', name: asFields(block).file_id });

/** Output that only the API can read comes as `encrypted_stdout`. */
function executionResult({ stdout, stderr, return_code: code, content }: Fields): ResultFields {
  const [text, exitCode, files] = [asText(stdout) ?? '', asNumber(code), asList(content).map(fileOf)];
  const output = files.length ? [...(text ? [{ type: 'text', text }] : []), ...files] : text;
  return { content: output, error: Boolean(exitCode), details: { stderr: asText(stderr), exitCode } };
}

function viewResult({ file_type: fileType, content, total_lines: totalLines }: Fields): ResultFields {
  if (fileType === 'pdf') return { content: [{ type: 'document', mediaType: 'application/pdf', data: content }] };
  if (fileType !== 'image') return { content, details: { totalLines: asNumber(totalLines) } };
  const mediaType = asText(content)?.startsWith('/9j/') ? 'image/jpeg' : 'image/png';
  return { content: [{ type: 'image', mediaType, data: content }] };
}

/** A server tool answers with one typed object. */
function serverResult(content: Fields): ResultFields {
  const type = asText(content.type) ?? '';
  if (type.endsWith('_error')) {
    const words = [content.error_code, content.error_message].filter((part) => typeof part === 'string');
    return { content: words.join(': ') || content, error: true };
  }
  if (type.endsWith('code_execution_result')) return executionResult(content);
  if (type.endsWith('_view_result')) return viewResult(content);
  if (type.endsWith('_create_result')) return { details: { created: content.is_file_update === false } };
  if (type.endsWith('_str_replace_result')) {
    const hunk = { oldStart: content.old_start, newStart: content.new_start, lines: content.lines };
    // Each of these may be null, and then the input shows the change.
    return Object.values(hunk).some((value) => value == null) ? {} : { details: { patch: toHunks([hunk]) } };
  }
  if (type === 'advisor_redacted_result') return {};
  const inner = type.endsWith('_result') ? (content.tool_references ?? content.content ?? content.text) : undefined;
  return { content: inner ?? content };
}

/** What the SDK's tool runner answers for a call that it does not run. */
const NOT_RUN =
  /^(?:The tool call was not run\.|Not executed: an earlier (?:\w+ )?action|Permission to run '[^']*' could not be obtained)/;
const REFUSED =
  /^(?:The user did not grant permission to run '|The '[^']*' action is not permitted by this application)/;

function statusOf({ status, content }: Fields, error: boolean): ResultFields['status'] {
  if (status === 'running') return 'background';
  const text = error ? proseOf(blocksOf(content)[0] ?? {}) : '';
  return NOT_RUN.test(text) ? 'skipped' : REFUSED.test(text) ? 'denied' : undefined;
}

export function resultOf(block: Fields): ResultFields {
  const fields: ResultFields = isFields(block.content)
    ? serverResult(block.content)
    : { content: unwrapped(block.content) };
  const { structuredContent, _meta } = block;
  const details =
    (structuredContent ?? _meta) === undefined ? fields.details : { structuredContent, _meta, ...fields.details };
  const error = fields.error || block.is_error === true || block.status === 'failed';
  return { content: fields.content, details, error, status: statusOf(block, error) };
}

/** A block that is neither prose, a call nor a result. */
export function otherEntry(block: Fields, messageId: string, origin: Origin): Entry | undefined {
  const { type } = block;
  const fields = {
    ...origin,
    key: `${messageId}:${fingerprint(JSON.stringify(type === 'compaction' ? type : block))}`,
  };
  if (type === 'compaction')
    return { kind: 'notice', ...fields, topic: 'compaction', text: asText(block.content) ?? '' };
  if (type === 'fallback') {
    const models = [block.from, block.to].flatMap((side) => asText(asFields(side).model) ?? []);
    const text = [asText(asFields(block.trigger).category), models.join(' → ')].filter(Boolean).join(': ');
    return { kind: 'notice', ...fields, topic: 'refusal', text };
  }
  if (isMediaBlock(block) || type === 'container_upload')
    return { kind: 'message', ...fields, from: 'assistant', text: '', attachments: [attachmentOf(block)] };
  const isShown = Object.keys(block).length > 0 && !BOOKKEEPING.includes(type);
  return isShown ? { kind: 'data', ...fields, label: asText(type) ?? '', value: block } : undefined;
}

const attachmentOf = (block: Fields): Fields => (block.type === 'container_upload' ? fileOf(block) : block);

/** What the user said and attached. */
export function promptOf(blocks: readonly Fields[]): { text: string; attachments: Fields[] } {
  const texts = blocks.flatMap((block) => (block.type === 'text' ? proseOf(block) || [] : []));
  const attachments = blocks.filter(
    (block) =>
      block.type !== 'text' && !isResultBlock(block) && !BOOKKEEPING.includes(block.type) && Object.keys(block).length,
  );
  return { text: texts.join('\n\n'), attachments: attachments.map(attachmentOf) };
}

/** The app is to send another request, with results or without. */
export const TURN_GOES_ON: readonly unknown[] = ['tool_use', 'pause_turn', 'compaction', undefined, null];

/** `end_turn`, `stop_sequence` and the reasons above need no word. */
const TOPICS = new Map<unknown, NoticeTopic>([
  ['refusal', 'refusal'],
  ['max_tokens', 'limit'],
  ['model_context_window_exceeded', 'limit'],
  ['server_timeout', 'error'],
  ['schema_enforcement_failed', 'error'],
]);

/** Why a message ended before its answer did. */
export function stopNotice({
  stop_reason: reason,
  stop_details: details,
}: Fields): { topic: NoticeTopic; text: string } | undefined {
  const topic = TOPICS.get(reason);
  if (!topic) return undefined;
  const { category, explanation } = asFields(details);
  const words = topic === 'refusal' ? [category, explanation] : [reason];
  return { topic, text: words.filter((word) => asText(word)).join(': ') };
}
