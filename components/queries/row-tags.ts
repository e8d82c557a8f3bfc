/** The tag that stands for each row. The feed makes elements from these, and the HTML export makes text. */
import type { Approval, Call, Item, Result } from '../model/items.js';
import { isFlat, type Row } from './row.js';

export interface Tag {
  readonly name: string;
  /** Written as attributes, so that page CSS can select by them. `false`, `undefined` and '' leave one out. */
  readonly attributes: Readonly<Record<string, string | number | boolean | undefined>>;
  /** Values that may be large or structured. */
  readonly properties: Readonly<Record<string, unknown>>;
}

const tag = (name: string, attributes: Tag['attributes'], properties: Tag['properties'] = {}): Tag => ({
  name,
  attributes,
  properties,
});

const resultTag = ({ content, error, details }: Result, callId?: string): Tag =>
  tag('tool-result', { for: callId, error }, { content, details });

const approvalTag = ({ decision, description, rule, reason, answers }: Approval): Tag =>
  tag('tool-approval', { decision, description, rule, reason }, { answers });

/** What a call holds besides its subagent's activity, by a name that changes when the element must be a new one. */
export function tagsInside({ approval, result }: Call): Map<string, Tag> {
  const tags = new Map<string, Tag>();
  if (approval) tags.set(`approval:${approval.requestId}`, approvalTag(approval));
  if (result) tags.set('result', resultTag(result));
  return tags;
}

function itemTag(item: Item): Tag {
  switch (item.kind) {
    case 'call': {
      const { id, name, status, durationMs, input, action, output } = item;
      // As a property, text stands for JSON.
      return tag(
        'tool-call',
        { 'call-id': id, name, status, duration: durationMs },
        { input: typeof input === 'string' ? JSON.stringify(input) : input, action, output },
      );
    }
    case 'message':
      return tag(
        'transcript-message',
        { from: item.from, streaming: item.streaming },
        { content: item.text, attachments: item.attachments },
      );
    case 'thinking': {
      const { id, streaming, withheld, durationMs, text } = item;
      return tag('thinking-row', { 'block-id': id, streaming, withheld, duration: durationMs }, { content: text });
    }
    case 'notice':
      return tag(
        'transcript-message',
        { from: 'system', topic: item.topic, 'block-id': item.id },
        { content: item.text },
      );
    case 'data':
      return tag(
        'transcript-message',
        { from: 'assistant' },
        { content: '', attachments: [{ type: 'data', value: item.value }] },
      );
    case 'result':
      return resultTag(item.result, item.callId);
    case 'activity':
      return tag('subagent-activity', { 'block-id': item.id, summary: item.title });
    case 'turn-end':
      return tag('turn-summary', {
        duration: item.durationMs,
        'input-tokens': item.inputTokens,
        'output-tokens': item.outputTokens,
        cost: item.costUsd,
      });
  }
}

export function tagOf(row: Row): Tag {
  if (row.item) return itemTag(row.item);
  if (row.type === 'changes') return tag('diff-summary', { 'block-id': row.key }, { files: row.turn?.files });
  if (row.type === 'group') return tag('tool-group', { 'block-id': row.key, flat: isFlat(row) });
  return tag(row.type === 'context' ? 'context-group' : 'subagent-activity', { 'block-id': row.key });
}
