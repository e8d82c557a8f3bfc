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

const resultTag = ({ content, error, details }: Result, attributes?: Tag['attributes']): Tag =>
  tag('tool-result', { ...attributes, error }, { content, details });

const approvalTag = (approval: Approval): Tag => {
  const { decision, description, warning, blockedPath, rule, reason, optionId, answers, options, wording } = approval;
  return tag(
    'tool-approval',
    {
      decision,
      description,
      warning,
      'blocked-path': blockedPath,
      rule,
      reason,
      'option-id': optionId,
      'no-reason': approval.noReason,
      server: approval.form?.server,
    },
    { answers, options, wording, fields: approval.form?.fields, url: approval.form?.url, values: approval.values },
  );
};

/** What a call holds besides its subagent's activity, by a name that changes when the element must be a new one. */
export function tagsInside({ approval, result }: Call): Map<string, Tag> {
  const tags = new Map<string, Tag>();
  if (approval) tags.set(`approval:${approval.requestId}`, approvalTag(approval));
  if (result) tags.set('result', resultTag(result));
  return tags;
}

function itemTag(item: Item, row: Row): Tag {
  switch (item.kind) {
    case 'call': {
      const { id, name, status, durationMs, startedAt, endedAt, input, output } = item;
      // As a property, text stands for JSON.
      return tag(
        'tool-call',
        { 'call-id': id, name, status, duration: durationMs, time: startedAt, 'end-time': endedAt },
        { input: typeof input === 'string' ? JSON.stringify(input) : input, action: row.action ?? item.action, output },
      );
    }
    case 'message':
      return tag(
        'transcript-message',
        {
          'block-id': item.id,
          from: item.from,
          plain: item.from === 'user',
          streaming: item.streaming,
          stopped: row.state?.isStopped,
          time: item.startedAt,
        },
        { content: item.text, attachments: item.attachments },
      );
    case 'thinking': {
      const { id, streaming, withheld, durationMs, startedAt, text } = item;
      return tag(
        'thinking-row',
        { 'block-id': id, streaming, withheld, duration: durationMs, time: startedAt },
        { content: text },
      );
    }
    case 'notice':
      return tag(
        'transcript-message',
        { 'block-id': item.id, from: 'system', topic: item.topic, sender: item.sender, time: item.startedAt },
        { content: item.text, wording: item.wording },
      );
    case 'data':
      return tag(
        'transcript-message',
        { 'block-id': item.id, from: 'assistant', label: item.label, time: item.startedAt },
        { content: '', attachments: [{ type: 'data', value: item.value }] },
      );
    case 'result':
      return resultTag(item.result, { 'block-id': item.id, for: item.callId });
    case 'activity':
      return tag('subagent-activity', { 'block-id': item.id, summary: item.title, rewound: item.rewound });
    case 'turn-end':
      return tag('turn-summary', {
        'block-id': item.id,
        duration: item.durationMs,
        'hide-duration': row.timedWork !== undefined,
        'input-tokens': item.inputTokens,
        'output-tokens': item.outputTokens,
        cost: item.costUsd,
      });
  }
}

export function tagOf(row: Row): Tag {
  if (row.item) return itemTag(row.item, row);
  if (row.type === 'header') return tag('div', { 'data-header': true });
  if (row.type === 'footer') return tag('turn-actions', {});
  if (row.type === 'changes') return tag('diff-summary', { 'block-id': row.key }, { files: row.turn?.files });
  if (row.type === 'work') {
    const { isWorking: working, isStopped: stopped, durationMs: duration } = row.state ?? {};
    return tag('turn-work', { 'block-id': row.key, working, stopped, duration });
  }
  if (row.type === 'computer') return tag('computer-group', { 'block-id': row.key });
  if (row.type === 'edits') return tag('edit-group', { 'block-id': row.key });
  if (row.type === 'group') return tag('tool-group', { 'block-id': row.key, flat: isFlat(row) });
  return tag(row.type === 'context' ? 'context-group' : 'subagent-activity', { 'block-id': row.key });
}
