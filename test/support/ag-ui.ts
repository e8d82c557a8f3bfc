/** AG-UI's events, checked against its schemas, and its own client on loopback. */
import { HttpAgent } from '@ag-ui/client';
import { EventSchema } from '@ag-ui/core/schemas';
import { Transcript } from '../../components/headless.js';
import { serve } from './page.js';

export const event = (type, fields = {}) => EventSchema.parse({ type, ...fields });
export const run = (runId, events, ending = {}, input?) => [
  event('RUN_STARTED', { threadId: 't', runId, input }),
  ...events.flat(),
  event('RUN_FINISHED', { threadId: 't', runId, ...ending }),
];
export const text = (messageId, delta, more = {}) => [
  event('TEXT_MESSAGE_START', { messageId, role: 'assistant', ...more }),
  ...delta.split(/(?<= )/).map((piece) => event('TEXT_MESSAGE_CONTENT', { messageId, delta: piece, ...more })),
  event('TEXT_MESSAGE_END', { messageId, ...more }),
];
export const call = (toolCallId, more = {}) => [
  event('TOOL_CALL_START', { toolCallId, toolCallName: toolCallId, ...more }),
  event('TOOL_CALL_ARGS', { toolCallId, delta: '{"city":', ...more }),
  event('TOOL_CALL_ARGS', { toolCallId, delta: '"Oslo"}', ...more }),
  event('TOOL_CALL_END', { toolCallId, ...more }),
];
export const result = (toolCallId, more = {}) =>
  event('TOOL_CALL_RESULT', { messageId: `r-${toolCallId}`, toolCallId, content: 'Cold', ...more });

/**
 * An agent whose server answers with each of `runs` in turn, read in both ways: `listed` is given its messages on every
 * change, and `streamed` its events.
 */
export async function agentWith(runs, initialMessages = []) {
  const remaining = [...runs];
  const site = await serve({
    '/agent': (request, response) => {
      const frames = remaining.shift().map((each) => `data: ${JSON.stringify(each)}\n\n`);
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(frames.join(''));
    },
  });
  const agent = new HttpAgent({ url: `${site.url}/agent`, initialMessages });
  const [listed, streamed] = [new Transcript(), new Transcript()];
  agent.subscribe({
    onEvent: ({ event: each }) => streamed.push(each),
    onMessagesChanged: ({ messages }) => listed.push(messages),
  });
  return { agent, listed, streamed, both: [listed, streamed] };
}
