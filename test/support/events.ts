/** Events in Claude Code's live format. */
let count = 0;

const record = (type, content, parent?, id = `m${count + 1}`) => ({
  type,
  uuid: `u${++count}`,
  parent_tool_use_id: parent ?? null,
  message: { id, role: type, content },
});

export const prompt = (text) => record('user', text);
export const say = (text, parent?, messageId?) => record('assistant', [{ type: 'text', text }], parent, messageId);
export const think = (thinking, parent?) => record('assistant', [{ type: 'thinking', thinking }], parent);
export const call = (id, name = 'Bash', input: unknown = { command: `run ${id}` }, parent?) =>
  record('assistant', [{ type: 'tool_use', id, name, input }], parent);
export const agent = (id, parent?) =>
  call(id, 'Agent', { description: `Task ${id}`, prompt: `Prompt of ${id}` }, parent);
export const result = (id, content: unknown = `output of ${id}`, { error = false, parent = undefined } = {}) =>
  record('user', [{ type: 'tool_result', tool_use_id: id, content, is_error: error }], parent);
export const finished = (id, name?, input?, parent?) => [
  call(id, name, input, parent),
  result(id, undefined, { parent }),
];
export const turnEnd = (fields = {}) => ({ type: 'result', subtype: 'success', uuid: `u${++count}`, ...fields });
export const ask = (id, request = {}) => ({
  type: 'control_request',
  request_id: `ask-${id}`,
  request: { subtype: 'can_use_tool', tool_name: 'Bash', tool_use_id: id, ...request },
});

/** The events of one streamed block, to be pushed one by one. */
export function streaming(block, parent?) {
  const id = `m${++count}`;
  const wrap = (event) => ({ type: 'stream_event', event, parent_tool_use_id: parent ?? null });
  const deltaOf = (piece) =>
    block.type === 'tool_use'
      ? { type: 'input_json_delta', partial_json: piece }
      : { type: `${block.type}_delta`, [block.type]: piece };
  return {
    id,
    start: [
      wrap({ type: 'message_start', message: { id, content: [] } }),
      wrap({ type: 'content_block_start', index: 0, content_block: block }),
    ],
    delta: (piece) => wrap({ type: 'content_block_delta', index: 0, delta: deltaOf(piece) }),
    stop: [wrap({ type: 'content_block_stop', index: 0 }), wrap({ type: 'message_stop' })],
  };
}

/** A long run: a message before every `perMessage` calls. */
export function* longRun(calls, { perMessage = 4, parent = undefined } = {}) {
  for (let index = 0; index < calls; index++) {
    if (index % perMessage === 0) yield say(`Step ${index}. ${'Some more words. '.repeat((index * 7) % 23)}`, parent);
    yield* finished(`c${index}`, 'Bash', undefined, parent);
  }
}
