/** Events in Claude Code's live format, for scenes that are written rather than recorded. */
let count = 0;

const record = (type: string, content: unknown, parent?: string) => ({
  type,
  uuid: `u${++count}`,
  parent_tool_use_id: parent ?? null,
  message: { id: `m${count}`, role: type, content },
});

export const prompt = (text: string) => record('user', text);
export const say = (text: string, parent?: string) => record('assistant', [{ type: 'text', text }], parent);
export const think = (thinking: string) => record('assistant', [{ type: 'thinking', thinking }]);
export const call = (id: string, name: string, input: unknown, parent?: string) =>
  record('assistant', [{ type: 'tool_use', id, name, input }], parent);
export const result = (
  id: string,
  content?: unknown,
  { error = false, parent = undefined as string | undefined } = {},
) => record('user', [{ type: 'tool_result', tool_use_id: id, content, is_error: error }], parent);
export const turnEnd = () => ({ type: 'result', subtype: 'success', uuid: `u${++count}` });

function streamed(start: object, text: string, delta: (piece: string) => object, parent?: string) {
  const wrap = (event: object) => ({
    type: 'stream_event',
    uuid: `u${++count}`,
    parent_tool_use_id: parent ?? null,
    event,
  });
  return [
    wrap({ type: 'message_start', message: { id: `m${++count}`, role: 'assistant', content: [] } }),
    wrap({ type: 'content_block_start', index: 0, content_block: start }),
    ...(text.match(/[^]{1,6}/g) ?? []).map((piece) =>
      wrap({ type: 'content_block_delta', index: 0, delta: delta(piece) }),
    ),
    wrap({ type: 'content_block_stop', index: 0 }),
    wrap({ type: 'message_stop' }),
  ];
}

export const type = (text: string, parent?: string) =>
  streamed({ type: 'text', text: '' }, text, (piece) => ({ type: 'text_delta', text: piece }), parent);

export const typeCall = (id: string, name: string, input: unknown, parent?: string) =>
  streamed(
    { type: 'tool_use', id, name, input: {} },
    JSON.stringify(input),
    (piece) => ({ type: 'input_json_delta', partial_json: piece }),
    parent,
  );

/** Takes one event from each list in turn. */
export const interleave = (...lists: unknown[][]): unknown[] =>
  Array.from({ length: Math.max(...lists.map(({ length }) => length)) }, (_, index) =>
    lists.flatMap((list) => list.slice(index, index + 1)),
  ).flat();
