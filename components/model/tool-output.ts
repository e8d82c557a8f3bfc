import { asFields, asList, isFields, withoutGaps } from '../text/narrow.js';
import { toContent } from './content-blocks.js';
import type { Result } from './items.js';

const MCP_BLOCKS: readonly unknown[] = ['text', 'image', 'audio', 'resource', 'resource_link'];
/** The protocol's spellings, and those of its Python and Rust libraries. */
const MCP_KEYS = ['content', 'isError', 'is_error', 'structuredContent', 'structured_content', '_meta', 'meta'];

/** What a tool gave, as a result. An MCP result is taken apart, and any other value is kept whole. */
export function fromOutput(output: unknown): Result {
  if (!isFields(output)) return { content: toContent(output), error: false };
  const structuredContent = output.structuredContent ?? output.structured_content ?? undefined;
  const hasBlocks = Array.isArray(output.content)
    ? output.content.every((block) => MCP_BLOCKS.includes(asFields(block).type))
    : output.content == null && structuredContent !== undefined;
  const error = hasBlocks && (output.isError ?? output.is_error) === true;
  if (!hasBlocks || !Object.keys(output).every((key) => MCP_KEYS.includes(key) || output[key] == null))
    return { content: toContent(output), error };
  const details = withoutGaps({ structuredContent, _meta: output._meta ?? output.meta ?? undefined });
  const isOnlyStructured = asList(output.content).length === 0 && structuredContent !== undefined;
  const content = toContent(isOnlyStructured ? { type: 'data', value: structuredContent } : output.content);
  return Object.keys(details).length ? { content, error, details } : { content, error };
}
