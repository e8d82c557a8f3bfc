/** Version 7 needs a later Node than the project supports, so its chunks and parts are written out from its published types. */
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { outline, pushed } from '../../support/model.js';

const start = { type: 'start', messageId: 'm' };
const text = (delta, end = {}) => [
  { type: 'text-start', id: '0' },
  { type: 'text-delta', id: '0', delta },
  { type: 'text-end', id: '0', ...end },
];
const call = { type: 'tool-input-available', toolCallId: 'c', toolName: 'pay', input: {} };
const request = { type: 'tool-approval-request', approvalId: 'p', toolCallId: 'c' };
const bothWays = (chunks, parts) => [
  pushed(start, chunks, start, chunks),
  pushed([[{ id: 'm', role: 'assistant', parts }]]),
];

describe('version 7 of the AI SDK', () => {
  it('asks nothing for an automatic approval, and gives both reasons', () => {
    const asked = [call, { ...request, isAutomatic: true, reason: 'Over 100' }];
    assert.equal(pushed(start, asked).status, 'working');
    for (const [approved, status] of [
      [true, 'running'],
      [false, 'denied'],
    ]) {
      const approval = { id: 'p', approved, isAutomatic: true, requestReason: 'Over 100', reason: 'Policy' };
      for (const { calls } of bothWays(
        [...asked, { type: 'tool-approval-response', approvalId: 'p', approved, reason: 'Policy' }],
        [{ type: 'tool-pay', toolCallId: 'c', input: {}, state: 'approval-responded', approval }],
      )) {
        assert.equal(calls.get('c').status, status);
        const decision = approved ? 'allow' : 'deny';
        assert.deepEqual(calls.get('c').approval, {
          requestId: 'p',
          description: 'Over 100',
          decision,
          reason: 'Policy',
        });
      }
    }
  });

  it("shows a steering message as the user's, between the steps", () => {
    const steering = { type: 'steering-message', id: 's', parts: [{ type: 'text', text: 'In French' }] };
    const parts = [{ type: 'text', text: 'One' }, steering, { type: 'text', text: 'Deux' }];
    for (const transcript of bothWays([...text('One'), steering, ...text('Deux')], parts))
      assert.deepEqual(outline(transcript), ['assistant: One', 'user: In French', 'assistant: Deux']);
  });

  it('keeps citations with their places', () => {
    const source = { type: 'source', sourceType: 'url', id: 's', url: 'https://example.org/', title: 'Tea' };
    const citations = [{ source, startIndex: 0, endIndex: 4 }, { source }];
    for (const { items } of bothWays(text('Hot. Wet.', { citations }), [
      { type: 'text', text: 'Hot. Wet.', citations },
    ]))
      assert.deepEqual(items[0].attachments, [{ type: 'source', url: source.url, title: 'Tea', citedAt: [4, 9] }]);
  });

  it("shows a provider's own content and a file from thinking", () => {
    const parts = [
      { type: 'custom', kind: 'acme.summary', providerMetadata: { acme: { size: 2 } } },
      { type: 'reasoning-file', mediaType: 'image/png', url: 'data:image/png;base64,AAAA' },
    ];
    for (const { items } of bothWays(parts, parts))
      assert.deepEqual(
        [items.length, items[0].label, items[0].value, items[1].attachments[0].kind],
        [2, 'acme.summary', { acme: { size: 2 } }, 'image'],
      );
  });

  it('takes back a step that is tried again, in a replay too', () => {
    const step = { type: 'start-step' };
    const chunks = [
      start,
      step,
      ...text('Kept'),
      step,
      ...text('Lost'),
      call,
      { type: 'reset-step' },
      ...text('Anew'),
      { type: 'finish' },
    ];
    for (let count = 0; count <= chunks.length; count++)
      assert.deepEqual(
        outline(pushed(chunks.slice(0, count), chunks)),
        ['assistant: Kept', 'assistant: Anew'],
        `after ${count}`,
      );
  });

  it('shows input that streams as plain text', () => {
    const { calls } = pushed(
      start,
      { ...call, type: 'tool-input-start', input: undefined, inputEncoding: 'text' },
      ['SELECT', ' 1'].map((inputTextDelta) => ({ type: 'tool-input-delta', toolCallId: 'c', inputTextDelta })),
    );
    assert.deepEqual([calls.get('c').status, calls.get('c').input], ['streaming', 'SELECT 1']);
  });
});
