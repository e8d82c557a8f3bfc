import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { registerFormat } from '../../components/headless.js';
import { call, result, say, think } from '../support/events.js';
import { outline, pushed, read } from '../support/model.js';

describe('nanocode', () => {
  const wrap = (event) => ({ type: 'claude-event', event });
  const partial = (...content) =>
    wrap({ type: 'partial_message', uuid: 'p', parent_tool_use_id: null, message: { role: 'assistant', content } });
  const text = (words) => ({ type: 'text', text: words });
  const tool = (input) => ({ type: 'tool_use', id: 'a', name: 'Bash', input });
  const thought = { type: 'thinking', thinking: 'Hmm' };
  const events = [
    partial(thought),
    wrap(think('Hmm')),
    partial(thought, text('Let')),
    partial(thought, text('Let me look')),
    partial(thought, text('Let me look'), tool(null)),
    partial(thought, text('Let me look'), tool({ command: 'l' })),
    wrap(say('Let me look')),
    wrap(call('a', 'Bash', { command: 'ls' })),
    wrap(result('a')),
    partial(text('Let')),
    wrap(say('Let that be all')),
  ];

  it('grows a call from its snapshots', () => {
    const { status, input } = pushed(events.slice(0, 6)).calls.get('a');
    assert.deepEqual([status, input], ['streaming', { command: 'l' }]);
  });

  it('keeps each block once, after a replay from any point', () => {
    for (let count = 0; count <= events.length; count++) {
      assert.deepEqual(outline(pushed(events.slice(0, count), events)), [
        'thinking: Hmm',
        'assistant: Let me look',
        'Bash done',
        'assistant: Let that be all',
      ]);
    }
  });
});

describe('CodePilot', () => {
  const frames = (...list) =>
    list
      .map(
        ([type, data = '']) =>
          `data: ${JSON.stringify({ type, data: typeof data === 'string' ? data : JSON.stringify(data) })}\n\n`,
      )
      .join('');

  it('streams phases, repeated deltas, live output, media and errors', async () => {
    const transcript = await read(
      frames(
        ['thinking', 'One'],
        ['text', 'ha'],
        ['text', 'ha'],
        ['thinking', 'Two'],
        ['tool_use', { id: 'a', name: 'Bash', input: {} }],
        ['tool_output', 'line'],
        ['tool_output', { _progress: true, tool_use_id: 'a', elapsed_time_seconds: 2 }],
        ['keep_alive'],
      ),
    );
    const running = transcript.calls.get('a');
    assert.deepEqual([running.output, running.durationMs], ['line', 2000]);
    const media = [{ type: 'audio', mimeType: 'audio/wav', data: 'AAAA' }];
    await transcript.read(
      frames(
        ['tool_result', { tool_use_id: 'a', content: 'ok', media }],
        ['error', { userMessage: 'No quota' }],
        ['done'],
      ),
    );
    assert.deepEqual(outline(transcript), [
      'thinking: One',
      'assistant: haha',
      'thinking: Two',
      'Bash done',
      '(error) No quota',
    ]);
    assert.equal(running.result.content[1].kind, 'audio');
  });

  it('reads stored blocks, bare or in a message, and not twice', () => {
    const blocks = [
      { type: 'thinking', thinking: 'One\n\n---\n\nTwo' },
      { type: 'tool_use', id: 'a', name: 'Read', input: {} },
      { type: 'tool_result', tool_use_id: 'a', content: 'x', is_error: true },
      { type: 'text', text: 'Done' },
    ];
    for (const stored of [blocks, { id: '1', role: 'assistant', content: JSON.stringify(blocks) }]) {
      assert.deepEqual(outline(pushed([stored], [stored])), [
        'thinking: One',
        'thinking: Two',
        'Read error',
        'assistant: Done',
      ]);
    }
  });
});

it("takes a format of the user's own, until it is unregistered", async () => {
  const unregister = registerFormat((writer) => ({
    read: (event) => event.step !== undefined && (writer.writeCall({ id: event.step, name: 'Deploy' }), true),
  }));
  assert.deepEqual(outline(await read('{"step": "1"}')), ['Deploy running']);
  unregister();
  assert.match((await read('{"step": "1"}')).problems[0].message, /known format/);
});
