/** The content blocks of the Messages API that are not prose. */
import type { Action } from '../../model/action.js';
import type { CallFields, ResultFields } from '../../model/call-ledger.js';
import { unwrapResultText } from '../../model/content-blocks.js';
import { asFields, asList, asNumber, asText, isFields, type Fields } from '../../text/narrow.js';
import { toHunks } from '../../text/hunks.js';
import { PartialJson } from '../../text/partial-json.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { proseKindOf, proseOf, type Origin } from './prose.js';

/** These list the tools that the model may call. */
const BOOKKEEPING: readonly unknown[] = ['mcp_tool_listing', 'tool_addition', 'tool_removal'];

export const isCallBlock = (block: Fields): block is Fields & { id: string } =>
  typeof block.type === 'string' && block.type.endsWith('tool_use') && typeof block.id === 'string';

export const isResultBlock = (block: Fields): block is Fields & { tool_use_id: string } =>
  typeof block.type === 'string' && block.type.endsWith('tool_result') && typeof block.tool_use_id === 'string';

/** A tool of an MCP server, or of a set such as the browser's, may do anything, whatever it is called. */
function statedAction({ server_name: server, toolset_name: toolset }: Fields): Action | undefined {
  if (typeof server === 'string') return { kind: 'other', server };
  return typeof toolset === 'string' ? { kind: 'other' } : undefined;
}

export const callOf = (block: Fields & { id: string }, id: string, origin: Origin): CallFields => ({
  id,
  sourceId: block.id,
  name: asText(block.name) ?? '',
  input: block.input,
  action: statedAction(block),
  ...origin,
});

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
    return { details: { patch: toHunks([hunk]) } };
  }
  if (type === 'advisor_redacted_result') return {};
  const inner = type.endsWith('_result') ? (content.tool_references ?? content.content ?? content.text) : undefined;
  return { content: inner ?? content };
}

export function resultOf(block: Fields): ResultFields {
  const fields: ResultFields = isFields(block.content)
    ? serverResult(block.content)
    : { content: unwrapped(block.content) };
  const { structuredContent, _meta } = block;
  const details =
    (structuredContent ?? _meta) === undefined ? fields.details : { structuredContent, _meta, ...fields.details };
  return { content: fields.content, details, error: fields.error || block.is_error === true };
}

/** Writes a block that is neither prose, a call nor a result. */
export function writeOtherBlock(writer: TranscriptWriter, block: Fields, origin: Origin, id: string): void {
  const { type } = block;
  if (type === 'compaction') writer.addNotice({ ...origin, id, topic: 'compaction', text: asText(block.content) });
  else if (type === 'fallback') {
    const models = [block.from, block.to].flatMap((side) => asText(asFields(side).model) ?? []);
    const text = [asText(asFields(block.trigger).category), models.join(' → ')].filter(Boolean).join(': ');
    writer.addNotice({ ...origin, id, topic: 'refusal', text });
  } else if (isMediaBlock(block) || type === 'container_upload')
    writer.writeMessage({ ...origin, id, text: '', attachments: [attachmentOf(block)] });
  else if (Object.keys(block).length && !BOOKKEEPING.includes(type))
    writer.writeData({ ...origin, id, label: asText(type) ?? '', value: block });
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
