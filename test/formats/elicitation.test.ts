import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ElicitResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { toAcpReply } from '../../components/formats/acp/index.js';
import { toCodexReply } from '../../components/formats/codex/index.js';
import { toCopilotReply } from '../../components/formats/copilot/index.js';
import {
  redact,
  toControlResponse,
  toElicitationForm,
  toElicitationResult,
  toMarkdown,
  Transcript,
} from '../../components/headless.js';

const SCHEMA = {
  type: 'object',
  properties: {
    email: { type: 'string', format: 'email', title: 'Email' },
    seats: { type: 'integer', minimum: 1, maximum: 9, title: 'Seats' },
    plan: { type: 'string', title: 'Plan', oneOf: [{ const: 'p', title: 'Pro' }] },
    extras: { type: 'array', title: 'Extras', maxItems: 1, items: { type: 'string', enum: ['a', 'b'] } },
    news: { type: 'boolean', title: 'News' },
    start: { type: 'string', format: 'date-time' },
    third: { type: 'string', title: 'Your password', description: 'For the account' },
  },
  required: ['email', 'seats'],
};
const values = { email: 'ann@example.com', seats: 3, plan: 'p', extras: ['b'], news: false };
const params = { mode: 'form', message: 'Book?', requestedSchema: SCHEMA };

const AGENTS = {
  'Claude Code': {
    request: {
      type: 'control_request',
      request_id: 'e',
      request: { subtype: 'elicitation', mcp_server_name: 'crm', message: 'Book?', requested_schema: SCHEMA },
    },
    reply: toControlResponse,
    resultIn: ({ response }) => response.response,
  },
  Codex: {
    request: { id: 4, method: 'mcpServer/elicitation/request', params: { ...params, serverName: 'crm' } },
    reply: toCodexReply,
    resultIn: ({ result: { action, content } }) => (content ? { action, content } : { action }),
  },
  ACP: {
    request: { jsonrpc: '2.0', id: 4, method: 'elicitation/create', params: { ...params, sessionId: 's' } },
    reply: toAcpReply,
    resultIn: ({ result }) => result,
  },
  Copilot: {
    request: {
      type: 'elicitation.requested',
      id: '1',
      parentId: null,
      timestamp: '2026-01-01T00:00:00Z',
      data: { ...params, requestId: 'r' },
    },
    reply: toCopilotReply,
    resultIn: (reply) => reply.params.result,
  },
};

function opened(...events) {
  const transcript = new Transcript();
  for (const event of events) transcript.push(event);
  return { transcript, call: [...transcript.calls.values()][0] };
}

for (const [agent, { request, reply, resultIn }] of Object.entries(AGENTS)) {
  describe(`a form that ${agent} passes on`, () => {
    it('waits, and takes three answers, also after it was saved', () => {
      const live = opened(request);
      for (const { transcript, call } of [live, opened(JSON.parse(JSON.stringify(live.transcript)))]) {
        assert.equal(transcript.status, 'waiting');
        const results = ['allow', 'deny', 'cancelled'].map((decision) => resultIn(reply({ decision, values }, call)));
        assert.deepEqual(results, [{ action: 'accept', content: values }, { action: 'decline' }, { action: 'cancel' }]);
        for (const result of results) ElicitResultSchema.parse(result);
      }
    });

    it('is over once the reader has answered, and waits again if that was not sent', () => {
      const { transcript, call } = opened(request);
      for (const [decision, status] of Object.entries({ allow: 'done', deny: 'denied', cancelled: 'interrupted' })) {
        transcript.decide(call.id, { decision, values });
        assert.equal(call.status, status);
        transcript.reopenApproval(call.id);
        assert.deepEqual([transcript.status, call.approval.values], ['waiting', undefined]);
      }
    });
  });
}

describe('an elicitation', () => {
  const form = toElicitationForm(params);

  it('is never accepted with a value that its schema refuses', () => {
    for (const wrong of [
      { email: 'not-an-email' },
      { email: undefined },
      { seats: 99 },
      { seats: 1.5 },
      { seats: '3' },
      { plan: 'Pro' },
      { extras: ['a', 'b'] },
      { news: 'false' },
      { start: '2026-02-30T10:00:00Z' },
      { start: '2026-02-03T10:00' },
    ]) {
      const verdict = { decision: 'allow', values: { ...values, ...wrong } };
      assert.deepEqual(toElicitationResult(verdict, form), { action: 'cancel' }, JSON.stringify(wrong));
    }
  });

  it('is never accepted if it needs what no control can give, or an address that is no web page', () => {
    for (const request of [
      { requestedSchema: { properties: { a: { type: 'object' } }, required: ['a'] } },
      { requestedSchema: { required: ['constructor'] } },
      { mode: 'voice' },
      { mode: 'url', url: 'javascript:void 0' },
    ])
      assert.deepEqual(toElicitationResult({ decision: 'allow' }, toElicitationForm(request)), { action: 'cancel' });
  });

  it('reads every spelling of a choice', () => {
    const titled = [{ const: 'a', title: 'A' }];
    const properties = [
      { type: 'string', enum: ['a'], enumNames: ['A'] },
      { type: 'string', oneOf: titled },
      { anyOf: [{ type: 'string', oneOf: titled }, { type: 'null' }] },
      { type: 'array', items: { anyOf: titled } },
    ];
    const { fields } = toElicitationForm({ requestedSchema: { properties: { ...properties } } });
    assert.deepEqual(
      fields.map(({ type, choices }) => [type, choices]),
      ['choice', 'choice', 'choice', 'choices'].map((type) => [type, [{ value: 'a', label: 'A' }]]),
    );
  });

  it('is exported with its server and its values in words, and a secret masked by its label', () => {
    const { request, reply } = AGENTS['Claude Code'];
    const { transcript, call } = opened(request);
    transcript.push(reply({ decision: 'allow', values: { ...values, third: 'tulip42x' } }, call));
    const markdown = toMarkdown(transcript);
    for (const said of [/Asked by crm/, /Seats\S* 3/, /Plan\S* Pro/, /News\S* No/, /Your password.*redacted/])
      assert.match(markdown, said);
    assert.doesNotMatch(markdown + JSON.stringify(redact(transcript).transcript), /tulip42x/);
  });
});
