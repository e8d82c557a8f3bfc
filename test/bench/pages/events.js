// The workload, as Claude Code sends it.
export const said = (id, index, block) => ({
  type: 'assistant',
  uuid: `${id}-${index}`,
  message: { id, role: 'assistant', content: [block] },
});

export const streamed = (event) => ({ type: 'stream_event', event, parent_tool_use_id: null });

/** Begins the message "live", with `block` as its only block. */
export const opening = (block) => [
  streamed({ type: 'message_start', message: { id: 'live', role: 'assistant', content: [] } }),
  streamed({ type: 'content_block_start', index: 0, content_block: block }),
];

export const grown = (delta) => streamed({ type: 'content_block_delta', index: 0, delta });

export const toEvents = ({ id, parts }) =>
  parts.flatMap((part, index) => {
    if (part.type === 'text') return [said(id, index, part)];
    const content = [{ type: 'tool_result', tool_use_id: part.id, content: part.result }];
    return [
      said(id, index, { type: 'tool_use', id: part.id, name: part.name, input: part.args }),
      { type: 'user', uuid: `${part.id}-result`, message: { role: 'user', content } },
    ];
  });
