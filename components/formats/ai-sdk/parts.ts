/** What the parts of a `UIMessage` say, other than its tools'. A provider's own metadata on a part is bookkeeping. */
import { titledAction } from '../../actions/derive.js';
import type { ResultFields } from '../../model/call-ledger.js';
import { mediaAt, textOf } from '../../model/content-blocks.js';
import type { Circumstances, ContentBlock, SourceBlock } from '../../model/items.js';
import { fromOutput } from '../../model/tool-output.js';
import type { UsageRecord } from '../../model/usage.js';
import { asFields, asList, asNumber, asText, asWords, withoutGaps, type Fields } from '../../text/narrow.js';
import type { CallEntry, Entry } from '../conversation/entries.js';

const FILES: readonly unknown[] = ['file', 'reasoning-file'];
const SOURCES: readonly unknown[] = ['source-url', 'source-document'];

export const isAttachment = ({ type }: Fields): boolean => FILES.includes(type) || SOURCES.includes(type);

const sourceOf = ({ url, title, filename }: Fields): SourceBlock =>
  withoutGaps({ type: 'source', url: asText(url), title: asText(title ?? filename) });

export const attachmentOf = (part: Fields): ContentBlock =>
  FILES.includes(part.type) ? mediaAt(asText(part.url), asText(part.mediaType), asText(part.filename)) : sourceOf(part);

/** One block for each passage that the text cites, however often. */
function citationsOf(part: Fields, text: string): SourceBlock[] {
  const cited = new Map<string, SourceBlock>();
  for (const { source, endIndex, citedText } of asList(part.citations).map(asFields)) {
    const block = withoutGaps({ ...sourceOf(asFields(source)), text: asText(citedText) });
    const name = JSON.stringify(block);
    cited.set(name, { ...block, citedAt: [...(cited.get(name)?.citedAt ?? []), asNumber(endIndex) ?? text.length] });
  }
  return [...cited.values()];
}

/** Metadata is the app's own. `createdAt` and `model` are the names that the SDK's manual uses in it. */
export function circumstancesOf({ metadata, createdAt }: Fields): Circumstances {
  const known = asFields(metadata);
  const time = known.createdAt ?? createdAt;
  const startedAt = asNumber(typeof time === 'string' || time instanceof Date ? new Date(time).getTime() : time);
  return { startedAt, model: asText(known.model ?? known.modelId), metadata };
}

/** The SDK sends no usage of its own accord, so the app states in a reply's metadata how full the context is. */
export function contextOf({ id, metadata }: Fields): UsageRecord | undefined {
  const [contextUsed, size] = [asNumber(asFields(metadata).contextUsed), asNumber(asFields(metadata).contextSize)];
  if (contextUsed === undefined || contextUsed < 0) return undefined;
  const { model } = circumstancesOf({ metadata });
  // A record that is told again can only grow, so each reading has an id of its own.
  const name = `${asText(id) ?? ''}:context:${contextUsed}`;
  return withoutGaps({ id: name, covers: 'context', contextUsed, contextSize: size, model });
}

export const wordsOf = (parts: readonly Fields[]): string =>
  parts.flatMap((part) => (part.type === 'text' ? (asWords(part.text) ?? '') : [])).join('\n\n');

export function promptEntry(parts: readonly Fields[], key: string, circumstances?: Circumstances): Entry {
  const attachments = parts.filter(isAttachment).map(attachmentOf);
  return { kind: 'message', key, from: 'user', text: wordsOf(parts), attachments, ...circumstances };
}

/** Any part of a reply but a tool's or an attachment. One of a kind that is not known shows as data. */
export function partEntry(part: Fields, key: string, circumstances: Circumstances): Entry {
  const type = asText(part.type) ?? '';
  const prose = { key, text: asWords(part.text) ?? '', streaming: part.state === 'streaming', ...circumstances };
  if (type === 'text')
    return { kind: 'message', from: 'assistant', ...prose, attachments: citationsOf(part, prose.text) };
  if (type === 'reasoning') return { kind: 'thinking', ...prose };
  if (type === 'steering-message') return promptEntry(asList(part.parts).map(asFields), key);
  const data = { kind: 'data', key, ...circumstances } as const;
  if (type === 'custom') return { ...data, label: asText(part.kind) ?? type, value: part.providerMetadata };
  return { ...data, label: type, value: type.startsWith('data-') ? part.data : part };
}

const OUTCOMES: readonly unknown[] = ['output-available', 'output-error', 'output-denied'];

export const isToolPart = (part: Fields): part is Fields & { toolCallId: string } =>
  typeof part.toolCallId === 'string';

export const isSettled = ({ state, preliminary }: Fields): boolean => OUTCOMES.includes(state) && preliminary !== true;

export const toolNameOf = (part: Fields): string =>
  asText(part.toolName) ?? asText(part.type)?.replace(/^tool-/, '') ?? '';

function resultOf(part: Fields): ResultFields {
  if (part.state === 'output-available') return { content: part.output };
  if (part.state === 'output-error') return { content: part.errorText, error: true };
  return { content: asFields(part.approval).reason, error: true, status: 'denied' };
}

/**
 * An automatic request asks nothing of the reader, so it shows only with its answer. The chat sends the other answers
 * together, and version 6 does not repeat them in the stream, where output shows that a call was allowed.
 */
function approvalOf({ approval, preliminary }: Fields): Pick<CallEntry, 'request' | 'verdict'> {
  const {
    id,
    approved = preliminary === true || undefined,
    reason,
    requestReason,
    descriptor,
    isAutomatic,
  } = asFields(approval);
  const isAnswered = typeof approved === 'boolean';
  if (typeof id !== 'string' || (isAutomatic === true && !isAnswered)) return {};
  return {
    request: {
      requestId: id,
      description: asText(requestReason) ?? asText(descriptor),
      waitsForAll: isAutomatic !== true,
    },
    verdict: isAnswered ? { decision: approved ? 'allow' : 'deny', reason: asText(reason) } : undefined,
  };
}

/** The call, and its result if it has one. */
export function toolEntries(
  part: Fields & { toolCallId: string },
  key: string,
  { model, metadata }: Circumstances,
): Entry[] {
  const { toolCallId: sourceId, state } = part;
  const streaming = state === 'input-streaming';
  const call: Entry = {
    kind: 'call',
    key,
    sourceId,
    name: toolNameOf(part),
    action: titledAction(toolNameOf(part), asText(part.title)),
    input: part.input ?? (streaming && part.inputEncoding !== 'text' ? undefined : part.rawInput),
    json: streaming && part.input === undefined && part.inputEncoding !== 'text' ? asText(part.rawInput) : undefined,
    streaming,
    output: part.preliminary === true ? textOf(fromOutput(part.output).content) : undefined,
    ...approvalOf(part),
    model,
    metadata: metadata ?? part.toolMetadata,
  };
  return isSettled(part) ? [call, { kind: 'result', key: `${key}:result`, sourceId, ...resultOf(part) }] : [call];
}
