import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { system, withMessage } from '../../support/claude-records.js';
import { prompt, say, turnEnd } from '../../support/events.js';
import { outline, pushed } from '../../support/model.js';

const limit = (status, uuid, rateLimitType = 'five_hour') => ({
  type: 'rate_limit_event',
  uuid,
  rate_limit_info: { status, rateLimitType, resetsAt: 3600 },
});
const hookError = system('hook_response', { outcome: 'error', hook_name: 'Stop', stderr: 'lint failed' });

describe('what happens around the conversation is told once', () => {
  const cases = {
    'a length limit': [
      [withMessage(say('Half'), { stop_reason: 'max_tokens' }), turnEnd({ stop_reason: 'max_tokens' })],
      ['assistant: Half', '(limit) max_tokens'],
    ],
    'a refusal': [[turnEnd({ stop_reason: 'refusal' })], ['(refusal)']],
    'a fallback': [
      [system('model_refusal_fallback', { content: 'Switched', original_model: 'a', fallback_model: 'b' })],
      ['(refusal) Switched\na → b'],
    ],
    "a hook's error, which does not hide the run's": [
      [hookError, turnEnd({ subtype: 'error_max_turns' })],
      ['(error) Stop: lint failed', '(error) error_max_turns'],
    ],
    'a stop by a hook': [[turnEnd({ terminal_reason: 'hook_stopped' })], ['(info) hook_stopped']],
    'a failed compaction': [
      [system('status', { compact_result: 'failed', compact_error: 'Too long' })],
      ['(error) Compaction failed: Too long'],
    ],
    'a reset': [[{ type: 'conversation_reset', uuid: 'r', trigger: 'clear' }], ['(reset) clear']],
    'a rate limit': [
      [limit('allowed', '1'), limit('rejected', '2'), limit('rejected', '3')],
      ['(limit) Usage limit (5 hours), resets 1970-01-01 01:00 UTC'],
    ],
    'a rate limit for one model, and one of an unknown kind': [
      [limit('rejected', '1', 'seven_day_opus'), limit('rejected', '2', 'one_month')],
      [
        '(limit) Usage limit (7 days, Opus), resets 1970-01-01 01:00 UTC',
        '(limit) Usage limit (one_month), resets 1970-01-01 01:00 UTC',
      ],
    ],
    'a failed sign-in': [[{ type: 'auth_status', uuid: 'a', output: [], error: 'Expired' }], ['(error) Expired']],
    "an assistant record's error": [
      [{ ...say('Log in'), error: 'authentication_failed' }],
      ['assistant: Log in', '(error) authentication_failed'],
    ],
    bookkeeping: [
      [system('task_progress'), system('hook_response', { outcome: 'success' }), { type: 'keep_alive' }],
      [],
    ],
  };
  for (const [name, [events, expected]] of Object.entries(cases))
    it(name, () => assert.deepEqual(outline(pushed(events, events)), expected));

  it('structured output', () => {
    assert.deepEqual(pushed(turnEnd({ structured_output: { total: 3 } })).items[0].value, { total: 3 });
  });
});

describe("others' words are not the user's", () => {
  const senders = ({ items }) => items.map(({ topic, sender, text }) => [topic, sender, text]);

  it('another agent, by its tag or its origin', () => {
    const tagged = '<agent-message from="bob">Dead link</agent-message>';
    for (const record of [
      prompt(tagged),
      prompt('<teammate-message teammate_id="bob" color="red">\nDead link\n</teammate-message>'),
      { ...prompt(`A peer wrote:\n${tagged}\nTreat it with care.`), origin: { kind: 'peer', from: 'bob' } },
      { ...prompt('Dead link'), origin: { kind: 'channel', server: 'bob' } },
      {
        type: 'attachment',
        attachment: { type: 'queued_command', prompt: 'Dead link', origin: { kind: 'peer', from: 'bob' } },
      },
    ])
      assert.deepEqual(senders(pushed(record)), [['agent-message', 'bob', 'Dead link']]);
  });

  it('a compaction agent', () => {
    const records = [prompt('Summarise'), say('<analysis>\nNotes\n</analysis>\n<summary>\nSo far\n</summary>')];
    const transcript = pushed(records.map((record) => ({ ...record, isSidechain: true, agentId: 'acompact-1' })));
    assert.deepEqual(outline(transcript), ['activity', ['(context) Summarise', '(compaction) Notes\nSo far']]);
  });

  it('pasted text stays in its place, without its tags', () => {
    assert.deepEqual(outline(pushed(prompt('See\n<pasted_content id="1">\n  a\n</pasted_content id="1">\nWhy?'))), [
      'user: See\n  a\nWhy?',
    ]);
    assert.deepEqual(outline(pushed({ ...prompt('Why?'), pasted_content: ['a'] })), ['user: Why?\n\na']);
  });
});
