// Inputs of an unusual shape. Each takes a size, and returns the work to measure.
import { grown, opening, said } from './events.js';
import { addSearch, app, mountFeed } from './mount.js';
import { textOf, until } from './waiting.js';
import { answer } from './workload.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const use = (id, name, input) => said(id, 0, { type: 'tool_use', id, name, input });
const result = (id, content = 'ok') => ({
  type: 'user',
  uuid: `${id}-result`,
  message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content }] },
});

/** Pushes the events, and waits until a block matches `selector` and has drawn something. */
function showing(events, selector, attributes) {
  const transcript = mountFeed(attributes);
  return async () => {
    for (const event of events) transcript.push(event);
    transcript.end();
    await until(() => [...app.querySelectorAll(selector)].some((block) => textOf(block).trim()));
  };
}

const streamedInput = (input) =>
  showing(
    [
      ...opening({ type: 'tool_use', id: 'c', name: 'store', input: {} }),
      ...JSON.stringify(input)
        .match(/.{1,20}/g)
        .map((piece) => grown({ type: 'input_json_delta', partial_json: piece })),
    ],
    'tool-call',
  );

const answering = (text) => showing([said('m', 0, { type: 'text', text })], 'transcript-message');
const opened = (name, input) => showing([use('c', name, input), result('c')], 'tool-call', 'fold="full"');

export const stressWorkloads = {
  'input-keys': (count) => streamedInput(Object.fromEntries(times(count, (index) => [`key${index}`, index]))),
  'input-array': (count) => streamedInput({ rows: times(count, (index) => `row ${index}`) }),
  'early-results': (count) =>
    showing(
      [...times(count, (n) => result(`c${n}`)), ...times(count, (n) => use(`c${n}`, 'Bash', { command: 'ls' }))],
      'tool-call',
    ),
  'early-subagents': (count) =>
    showing(
      [
        ...times(count, (n) => ({ ...use(`inner${n}`, 'Bash', { command: 'ls' }), parent_tool_use_id: `c${n}` })),
        ...times(count, (n) => use(`c${n}`, 'Agent', { description: 'Look' })),
      ],
      'tool-call',
    ),
  'changed-files': (count) =>
    showing(
      times(count, (n) => [
        use(`c${n}`, 'Edit', { file_path: `src/${n}.ts`, old_string: 'a', new_string: 'b' }),
        result(`c${n}`),
      ]).flat(),
      'diff-summary',
      'fold="full"',
    ),
  'to-dos': (count) => opened('TodoWrite', { todos: times(count, (index) => ({ content: `Step ${index}` })) }),
  'many-edits': (count) =>
    opened('MultiEdit', { file_path: 'a.ts', edits: times(count, (n) => ({ old_string: 'a', new_string: `b${n}` })) }),
  'wide-table': (count) => answering(`${'|a'.repeat(count)}|\n${'|-'.repeat(count)}|\n${'|b\n'.repeat(count)}`),
  'one-line': (size) => answering('some words '.repeat(size / 11)),
  'one-word': (size) => answering('a'.repeat(size)),
  'long-answers': (count) =>
    showing(
      times(count, (n) => said(`m${n}`, 0, { type: 'text', text: answer(8000) })),
      'transcript-message',
    ),
  async 'search-matches'(count) {
    await showing(
      [use('c', 'Bash', { command: 'yes' }), result('c', `${'y'.repeat(49)}\n`.repeat(count / 49))],
      'tool-call',
    )();
    const type = await addSearch();
    return async () => {
      type('y');
      await until(() => CSS.highlights.has('tb-match'));
    };
  },
};
