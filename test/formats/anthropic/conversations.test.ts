import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ended, turnEnds } from '../../support/claude-records.js';
import { outline, pushed } from '../../support/model.js';

const user = (content) => ({ role: 'user', content });
const assistant = (content) => ({ role: 'assistant', content });
const response = (id, content, stop_reason = 'end_turn', more = {}) => ({
  type: 'message',
  id,
  ...assistant(content),
  stop_reason,
  ...more,
});
const use = (city) => [{ type: 'tool_use', id: 'call_0', name: 'weather', input: { city } }];
const step = (city, content) => [assistant(use(city)), user([{ type: 'tool_result', tool_use_id: 'call_0', content }])];
const pairs = ({ items }) =>
  items.filter(({ kind }) => kind === 'call').map(({ input, result }) => `${input.city} ${result?.content}`);

for (const [form, send] of Object.entries({
  'a request': (messages) => ({ model: 'any', messages }),
  'an array': (messages) => [messages],
})) {
  describe(`the messages of ${form}`, () => {
    const [a, b, c] = [user('a'), assistant('b'), user('c')];
    const cases = {
      edited: [
        [a, b, c],
        [user('A'), b, c],
      ],
      reordered: [
        [a, b, c],
        [b, c, a],
      ],
      prepended: [[c], [a, b, c]],
      shortened: [[a, b, c, b], [a]],
      cleared: [[a, b], []],
      'cleared and brought back': [[a, b], [], [a, b]],
    };
    for (const [name, lists] of Object.entries(cases)) {
      it(`are followed when ${name}`, () =>
        assert.deepEqual(
          outline(pushed(...lists.map(send))),
          lists.at(-1).map(({ role, content }) => `${role}: ${content}`),
        ));
    }

    it('keep the items that they repeat', () => {
      const transcript = pushed(
        send([c]),
        response('m', [
          { type: 'thinking', thinking: 'Hm' },
          { type: 'text', text: 'b' },
        ]),
      );
      const before = [...transcript.items];
      transcript.push([send([a, c, b, a])].flat()[0]);
      assert.ok(before.every((item, index) => item === transcript.items[index + 1]));
    });

    it('pair a reused call id with its own result, as they grow at either end', () => {
      const [oslo, lima] = [step('Oslo', 'snow'), step('Lima', 'sun')];
      const events = [
        send([a, ...lima]),
        response('m', use('Lima'), 'tool_use'),
        send([a, ...oslo, ...lima, ...step('Lima', 'rain')]),
      ];
      assert.deepEqual(pairs(pushed(...events)), ['Oslo snow', 'Lima sun', 'Lima rain']);
      assert.deepEqual(pairs(pushed(...events, send([a, oslo[0]]))), ['Oslo undefined']);
    });

    it('are followed when the app gives them ids', () => {
      const named = (messages) => send(messages.map((message, index) => ({ id: `m${index}`, ...message })));
      const transcript = pushed(named([a, ...step('Oslo', 'snow'), b]), named([c, ...step('Lima', 'sun')]));
      assert.deepEqual([outline(transcript), pairs(transcript)], [['user: c', 'weather done'], ['Lima sun']]);
    });

    it('take a prompt that the app has drawn', () => {
      const transcript = pushed();
      transcript.addPrompt('a');
      transcript.push([send([a, b, a])].flat()[0]);
      assert.deepEqual(outline(transcript), ['user: a', 'assistant: b', 'user: a']);
    });
  });
}

describe('a message of another API', () => {
  it('is refused, and not read without its calls', () => {
    const chat = { ...assistant('Looking'), tool_calls: [{ id: 'c' }] };
    for (const event of [chat, { messages: [user('a'), chat] }, assistant([{ type: 'tool-call', toolCallId: 'c' }])]) {
      const { items, problems } = pushed(event);
      assert.deepEqual([items.length, problems.length], [0, 1]);
    }
  });
});

describe('a response', () => {
  it('hands its calls over, and a later response does not interrupt them', () => {
    const transcript = ended(
      response('1', use('Oslo'), 'tool_use'),
      response('2', use('Lima'), 'tool_use'),
      response('3', 'Done'),
    );
    assert.deepEqual(outline(transcript), ['weather unanswered', 'weather unanswered', 'assistant: Done']);
  });

  it('says why it stopped short, and which model took over', () => {
    const fallback = { type: 'fallback', from: { model: 'a' }, to: { model: 'b' } };
    const refused = response('1', [fallback], 'refusal', { stop_details: { explanation: 'No' } });
    assert.deepEqual(outline(pushed(refused, response('2', use('Os'), 'max_tokens'))), [
      '(refusal) a → b',
      '(refusal) No',
      'weather interrupted',
      '(limit) max_tokens',
    ]);
  });

  it('marks each passage that cites a source', () => {
    const cited = (text) => ({ type: 'text', text, citations: [{ url: 'https://example.com' }] });
    const [message] = pushed(response('m', [cited('One. '), { type: 'text', text: 'And ' }, cited('two.')])).items;
    assert.deepEqual(message.attachments, [{ type: 'source', url: 'https://example.com', citedAt: [4, 13] }]);
  });

  it("counts the cache and an advisor's tokens, by model, and names its model", () => {
    const iterations = [
      { input_tokens: 1, cache_read_input_tokens: 9 },
      { input_tokens: 5, model: 'opus' },
    ];
    const reply = response('m', 'Hi', 'end_turn', { model: 'haiku', usage: { input_tokens: 1, iterations } });
    const transcript = pushed(reply, reply);
    const [{ inputTokens, cachedTokens, byModel }] = turnEnds(transcript);
    assert.deepEqual(
      [transcript.items[0].model, inputTokens, cachedTokens, byModel.opus],
      ['haiku', 15, 9, { inputTokens: 5 }],
    );
  });
});

describe("the API's own tools", () => {
  const ran = (name, input, content) =>
    pushed(
      response('m', [
        { type: 'server_tool_use', id: 'a', name, input },
        { type: `${name}_tool_result`, tool_use_id: 'a', content },
      ]),
    ).calls.get('a');

  it('run Python, and list the files that it made', () => {
    const files = [{ type: 'code_execution_output', file_id: 'file_1' }];
    const { action, status, result } = ran(
      'code_execution',
      { code: '1/0' },
      { type: 'encrypted_code_execution_result', stderr: 'Zero', return_code: 1, content: files },
    );
    assert.deepEqual([action, status], [{ kind: 'shell', command: '1/0', language: 'python' }, 'error']);
    assert.deepEqual(
      [result.content, result.details],
      [[{ type: 'media', kind: 'document', name: 'file_1' }], { stderr: 'Zero', exitCode: 1 }],
    );
  });

  it('create, change and view files', () => {
    const edit = (command, answer, fields) =>
      ran(
        'text_editor_code_execution',
        { command, path: '/a', file_text: 'x' },
        { type: `text_editor_code_execution_${answer}_result`, ...fields },
      );
    const created = edit('create', 'create', { is_file_update: false });
    assert.deepEqual([created.action.files[0].change, created.result.content], ['added', '']);
    const changed = edit('str_replace', 'str_replace', { old_start: 3, new_start: 3, lines: ['-a', '+b'] });
    assert.deepEqual(changed.action.files[0].diffs[0].hunks[0].lines, ['-a', '+b']);
    assert.equal(edit('view', 'view', { file_type: 'text', content: 'x' }).result.content, 'x');
    assert.equal(edit('view', 'view', { file_type: 'image', content: 'iVBOR' }).result.content[0].kind, 'image');
  });

  it("do not take a server's or a browser's tool for a local one", () => {
    const { calls } = pushed(
      response('m', [
        { type: 'mcp_tool_use', id: 'a', name: 'write_file', server_name: 's3' },
        { type: 'tool_use', id: 'b', name: 'find', toolset_name: 'browser' },
      ]),
    );
    assert.deepEqual(
      [...calls.values()].map(({ action }) => action),
      [
        { kind: 'other', server: 's3' },
        { kind: 'computer', steps: [{ does: 'read' }], inBrowser: true },
      ],
    );
  });
});
