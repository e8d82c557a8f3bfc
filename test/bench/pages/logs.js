// One run of shell calls, as each format tells it. `say` gives the events of a message, and `run` those of a call.
import { said } from './events.js';

const resultBlock = (id, content) => ({ role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content }] });
const useBlock = (id, command) => ({ type: 'tool_use', id, name: 'Bash', input: { command } });
const json = JSON.stringify;

const responseItem = (payload) => ({ type: 'response_item', payload });
const sessionUpdate = (update) => ({ jsonrpc: '2.0', method: 'session/update', params: { sessionId: 's', update } });
const opencodePart = (type, id, part) => ({
  type,
  sessionID: 's',
  part: { id: `part-${id}`, messageID: id, sessionID: 's', ...part },
});

export const tellers = {
  'claude-code': {
    say: (id, text) => [said(id, 0, { type: 'text', text })],
    run: (id, command, output) => [
      said(id, 0, useBlock(id, command)),
      { type: 'user', uuid: `${id}-result`, message: resultBlock(id, output) },
    ],
  },
  anthropic: {
    say: (id, text) => [{ role: 'assistant', content: [{ type: 'text', text }] }],
    run: (id, command, output) => [{ role: 'assistant', content: [useBlock(id, command)] }, resultBlock(id, output)],
  },
  'ai-sdk': {
    say: (id, delta) => [
      { type: 'start', messageId: id },
      { type: 'text-start', id },
      { type: 'text-delta', id, delta },
      { type: 'text-end', id },
    ],
    run: (toolCallId, command, output) => [
      { type: 'tool-input-available', toolCallId, toolName: 'bash', input: { command } },
      { type: 'tool-output-available', toolCallId, output },
    ],
  },
  'ag-ui': {
    say: (messageId, delta) => [{ type: 'TEXT_MESSAGE_CHUNK', messageId, role: 'assistant', delta }],
    run: (toolCallId, command, content) => [
      { type: 'TOOL_CALL_CHUNK', toolCallId, toolCallName: 'bash', delta: json({ command }) },
      { type: 'TOOL_CALL_RESULT', messageId: `${toolCallId}-result`, toolCallId, content },
    ],
  },
  openai: {
    say: (id, text) => [{ type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text }] }],
    run: (id, command, output) => [
      { type: 'function_call', call_id: id, name: 'bash', arguments: json({ command }) },
      { type: 'function_call_output', call_id: id, output },
    ],
  },
  langgraph: {
    say: (id, content) => [{ type: 'ai', id, content }],
    run: (id, command, content) => [
      { type: 'ai', id: `${id}-use`, content: '', tool_calls: [{ id, name: 'bash', args: { command } }] },
      { type: 'tool', id: `${id}-result`, tool_call_id: id, content },
    ],
  },
  'codex-exec': {
    say: (id, text) => [{ type: 'item.completed', item: { id, type: 'agent_message', text } }],
    run(id, script, output) {
      const item = { id, type: 'command_execution', command: `/bin/bash -lc "${script}"` };
      return [
        { type: 'item.started', item: { ...item, status: 'in_progress' } },
        { type: 'item.completed', item: { ...item, status: 'completed', aggregated_output: output, exit_code: 0 } },
      ];
    },
  },
  'codex-rollout': {
    say: (id, text) => tellers.openai.say(id, text).map(responseItem),
    run: (id, cmd, output) => [
      responseItem({ type: 'function_call', call_id: id, name: 'exec_command', arguments: json({ cmd }) }),
      responseItem({ type: 'function_call_output', call_id: id, output }),
    ],
  },
  gemini: {
    say: (id, content) => [{ type: 'message', timestamp: '', role: 'assistant', content, delta: true }],
    run: (id, command, output) => [
      { type: 'tool_use', timestamp: '', tool_name: 'run_shell_command', tool_id: id, parameters: { command } },
      { type: 'tool_result', timestamp: '', tool_id: id, status: 'success', output },
    ],
  },
  opencode: {
    say: (id, text) => [opencodePart('text', id, { type: 'text', text, time: { start: 1, end: 2 } })],
    run: (id, command, output) => [
      opencodePart('tool_use', id, {
        type: 'tool',
        tool: 'bash',
        callID: id,
        state: { status: 'completed', input: { command }, output },
      }),
    ],
  },
  acp: {
    say: (id, text) => [sessionUpdate({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } })],
    run: (toolCallId, command, text) => [
      sessionUpdate({ sessionUpdate: 'tool_call', toolCallId, title: command, kind: 'execute', rawInput: { command } }),
      sessionUpdate({
        sessionUpdate: 'tool_call_update',
        toolCallId,
        status: 'completed',
        content: [{ type: 'content', content: { type: 'text', text } }],
      }),
    ],
  },
};

/** The lines of a log of these messages, which `history` makes. */
export function linesIn(format, messages) {
  const { say, run } = tellers[format];
  return messages
    .flatMap(({ id, parts }) =>
      parts.flatMap((part) =>
        part.type === 'text' ? say(id, part.text) : run(part.id, `npm test ${part.path}`, part.result),
      ),
    )
    .map((event) => `${json(event)}\n`);
}
