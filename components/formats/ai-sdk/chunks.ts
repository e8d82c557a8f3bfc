/** What the chunks of the UI message stream do to a message's parts, and how two tellings of one part compare. */
import { asFields, asText, isFields, withoutGaps, type Fields } from '../../text/narrow.js';
import { isSameValue } from '../../text/same-value.js';
import { isSettled, isToolPart, toolNameOf } from './tool-parts.js';

const TOOL_STATES = ['input-streaming', 'input-available', 'approval-requested', 'approval-responded'];

/** The fields that a tool's chunk sets in its part. A call's `title` is the tool's name over again. */
export function toolFieldsOf(chunk: Fields, part: Fields): Fields {
  const { toolName, input, errorText, inputEncoding, output, preliminary, reason } = chunk;
  const named = withoutGaps({ toolName, toolMetadata: chunk.toolMetadata });
  switch (chunk.type) {
    case 'tool-input-start':
      return { ...named, state: 'input-streaming', inputEncoding, rawInput: '' };
    case 'tool-input-delta':
      return { rawInput: (asText(part.rawInput) ?? '') + (asText(chunk.inputTextDelta) ?? '') };
    case 'tool-input-available':
      return { ...named, state: 'input-available', input, rawInput: undefined };
    case 'tool-input-error':
      return { ...named, state: 'output-error', input, errorText };
    case 'tool-approval-request': {
      const { approvalId: id = chunk.toolCallId, approvalDescriptor: descriptor, isAutomatic } = chunk;
      return { state: 'approval-requested', approval: { id, descriptor, isAutomatic, requestReason: reason } };
    }
    case 'tool-approval-response':
      return {
        state: 'approval-responded',
        approval: { ...asFields(part.approval), approved: chunk.approved, reason },
      };
    case 'tool-output-available':
      return { ...named, state: 'output-available', output, preliminary };
    case 'tool-output-error':
      return { ...named, state: 'output-error', errorText, preliminary: undefined };
    case 'tool-output-denied':
      return { state: 'output-denied' };
  }
  return {};
}

/** How far a part has come. */
export function stageOf(part: Fields): number {
  if (!isToolPart(part)) return part.state === 'streaming' ? 0 : 1;
  const stage = TOOL_STATES.indexOf(asText(part.state) ?? '');
  return stage >= 0 ? stage : TOOL_STATES.length + Number(isSettled(part));
}

const streamedText = (part: Fields): string => asText(isToolPart(part) ? part.rawInput : part.text) ?? '';

/** Whether `part` says all that `known` does. Preliminary output and data replace what came before. */
export const isAhead = (part: Fields, known: Fields): boolean =>
  stageOf(part) === stageOf(known)
    ? streamedText(part).length >= streamedText(known).length
    : stageOf(part) > stageOf(known);

/** Whether the two can be one part, seen at two times. */
export function agrees(a: Fields, b: Fields): boolean {
  const [early, late] = isAhead(a, b) ? [b, a] : [a, b];
  if (isToolPart(early)) {
    if (early.toolCallId !== late.toolCallId || toolNameOf(early) !== toolNameOf(late)) return false;
    if (stageOf(early) === 0) return stageOf(late) > 0 || streamedText(late).startsWith(streamedText(early));
    return isSameValue(early.input, late.input) && (!isSettled(early) || isSameValue(early.output, late.output));
  }
  if (early.type !== late.type) return false;
  if (typeof early.text === 'string')
    return stageOf(early) === 0 ? streamedText(late).startsWith(early.text) : early.text === late.text;
  if (early.id !== undefined) return early.id === late.id;
  return ['url', 'title', 'kind', 'data'].every((key) => isSameValue(early[key], late[key]));
}

/** Later metadata adds to the earlier, at every depth. */
export function mergedMetadata(earlier: unknown, later: unknown): unknown {
  if (!isFields(earlier) || !isFields(later)) return later === undefined ? earlier : later;
  const merged = Object.entries(later).map(([key, value]) => [key, mergedMetadata(earlier[key], value)]);
  return { ...earlier, ...Object.fromEntries(merged) };
}
