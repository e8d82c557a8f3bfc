/** The content blocks of the Messages API that are not prose. */
import type { Action } from '../../model/action.js';
import type { ResultFields } from '../../model/call-ledger.js';
import { toBlocks, unwrapResultText } from '../../model/content-blocks.js';
import { asFields, asList, asNumber, asText, isFields, type Fields } from '../../text/narrow.js';
import type { Author } from '../../model/nesting.js';
import { toHunks } from '../../text/hunks.js';
import type { TranscriptWriter } from '../../model/writer.js';

export const isCallBlock = (block: Fields): block is Fields & { id: string } =>
  typeof block.type === 'string' && block.type.endsWith('tool_use') && typeof block.id === 'string';

export const isResultBlock = (block: Fields): block is Fields & { tool_use_id: string } =>
  typeof block.type === 'string' && block.type.endsWith('tool_result') && typeof block.tool_use_id === 'string';

/** A server's tool may do anything, whatever it is called. */
export const serverActionOf = ({ server_name: server }: Fields): Action | undefined =>
  typeof server === 'string' ? { kind: 'other', server } : undefined;

const isMediaBlock = ({ type }: Fields): boolean => type === 'image' || type === 'document';

export const blocksOf = (content: unknown): readonly Fields[] =>
  typeof content === 'string'
    ? [{ type: 'text', text: content }]
    : asList(content).map((block) => (typeof block === 'string' ? { type: 'text', text: block } : asFields(block)));

function unwrapped(content: unknown): unknown {
  if (typeof content === 'string') return unwrapResultText(content);
  if (!Array.isArray(content)) return content;
  return asList(content).map((block) =>
    isFields(block) && block.type === 'text' && typeof block.text === 'string'
      ? { type: 'text', text: unwrapResultText(block.text) }
      : block,
  );
}

/** A server tool answers with one typed object. */
function serverResult(content: Fields): ResultFields {
  const type = asText(content.type) ?? '';
  if (type.endsWith('_error')) {
    const words = [content.error_code, content.error_message].filter((part) => typeof part === 'string');
    return { content: words.join(': ') || content, error: true };
  }
  if (typeof content.stdout === 'string') {
    const exitCode = asNumber(content.return_code);
    const files = toBlocks(content.content);
    const output = files.length ? [{ type: 'text', text: content.stdout }, ...files] : content.stdout;
    return { content: output, error: Boolean(exitCode), details: { stderr: asText(content.stderr), exitCode } };
  }
  if (Array.isArray(content.lines)) {
    const patch = toHunks([{ oldStart: content.old_start, newStart: content.new_start, lines: content.lines }]);
    return { content: patch[0]?.lines.join('\n'), details: { patch } };
  }
  const inner = type.endsWith('_result') ? (content.tool_references ?? content.content ?? content.text) : undefined;
  return { content: inner ?? content };
}

export function resultOf(block: Fields): ResultFields {
  const error = block.is_error === true;
  if (!isFields(block.content)) return { content: unwrapped(block.content), error };
  const fields = serverResult(block.content);
  return { ...fields, error: fields.error || error };
}

/** Writes any block but text and thinking, and returns the id of its item, if it has one. */
export function writeBlock(writer: TranscriptWriter, block: Fields, author: Author, id: string): string | undefined {
  if (isCallBlock(block)) {
    writer.writeCall({
      id: block.id,
      name: asText(block.name) ?? '',
      input: block.input,
      action: serverActionOf(block),
      ...author,
    });
    return block.id;
  }
  if (isResultBlock(block)) return void writer.addResult(block.tool_use_id, { ...author, ...resultOf(block) });
  if (block.type === 'compaction')
    writer.addNotice({ ...author, id, topic: 'compaction', text: asText(block.content) });
  else if (isMediaBlock(block)) writer.writeMessage({ ...author, id, text: '', attachments: [block] });
  else if (Object.keys(block).length)
    writer.writeData({ ...author, id, label: asText(block.type) ?? '', value: block });
  return id;
}

/** What the user said and attached. */
export function promptOf(blocks: readonly Fields[]): { text: string; attachments: Fields[] } {
  const texts = blocks.flatMap((block) => (block.type === 'text' && typeof block.text === 'string' ? block.text : []));
  const attachments = blocks.filter(
    (block) => block.type !== 'text' && !isResultBlock(block) && Object.keys(block).length,
  );
  return { text: texts.join('\n\n'), attachments };
}
