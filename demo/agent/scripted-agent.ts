/** An agent on the ACP SDK that acts out a script. It needs no model, runs no command and changes no file. */
import * as acp from '@agentclientprotocol/sdk';
import { randomUUID } from 'node:crypto';
import { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

const { agent: agentMethods, client: clientMethods } = acp.methods;

const WORD_MS = 25;
const CONTEXT_SIZE = 200_000;
const COMMANDS = [
  { name: 'release', description: 'Fill in a form for a release' },
  { name: 'watch', description: 'Run the tests until you press Stop' },
];

interface Turn {
  readonly client: acp.AgentContext;
  readonly sessionId: string;
  readonly signal: AbortSignal;
}

const update = ({ client, sessionId }: Omit<Turn, 'signal'>, update: acp.SessionUpdate): Promise<void> =>
  client.notify(clientMethods.session.update, { sessionId, update });

const asContent = (text: string): acp.ToolCallContent[] => [{ type: 'content', content: { type: 'text', text } }];

async function say(turn: Turn, words: string): Promise<void> {
  for (const text of words.split(/(?<= )/)) {
    await sleep(WORD_MS, undefined, { signal: turn.signal });
    await update(turn, { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
  }
}

async function run(turn: Turn, command: string, lines: Iterable<string>, lineMs = 100): Promise<void> {
  const toolCallId = randomUUID();
  const call = { toolCallId, title: command, kind: 'execute', rawInput: { command } } as const;
  await update(turn, { sessionUpdate: 'tool_call', ...call, status: 'in_progress' });
  let output = '';
  for (const line of lines) {
    await sleep(lineMs, undefined, { signal: turn.signal });
    await update(turn, { sessionUpdate: 'tool_call_update', toolCallId, content: asContent((output += `${line}\n`)) });
  }
  await update(turn, {
    sessionUpdate: 'tool_call_update',
    toolCallId,
    status: 'completed',
    rawOutput: { exitCode: 0 },
  });
}

async function fixCart(turn: Turn): Promise<void> {
  const { client, sessionId, signal } = turn;
  await say(turn, 'I follow a script, whatever you ask. First I will look for the total of the cart.');
  await run(turn, 'grep -n sum src/cart.js', ['2:  return items.reduce((sum, item) => sum + item.price, 0);']);
  const toolCallId = randomUUID();
  const [oldText, newText] = ['sum + item.price', 'sum + item.price * item.quantity'];
  const content: acp.ToolCallContent[] = [{ type: 'diff', path: 'src/cart.js', oldText, newText }];
  const toolCall = { toolCallId, title: 'Edit cart.js', kind: 'edit' as const, content };
  await update(turn, { sessionUpdate: 'tool_call', ...toolCall, status: 'pending' });
  const options: acp.PermissionOption[] = [
    { optionId: 'allow', name: 'Allow', kind: 'allow_once' },
    { optionId: 'reject', name: 'Reject', kind: 'reject_once' },
  ];
  const asked: acp.RequestPermissionRequest = { sessionId, toolCall, options };
  const { outcome } = await client.request(clientMethods.session.requestPermission, asked);
  signal.throwIfAborted();
  const isAllowed = outcome.outcome === 'selected' && outcome.optionId === 'allow';
  await update(turn, { sessionUpdate: 'tool_call_update', toolCallId, status: isAllowed ? 'completed' : 'failed' });
  if (!isAllowed) return say(turn, 'I left the file as it was.');
  await run(turn, 'npm test', ['✔ an empty cart costs nothing', '✔ the total counts each quantity']);
  await say(
    turn,
    '`total()` now multiplies by **quantity**, and the tests pass. Type `/` to see what else I can show.',
  );
}

async function release(turn: Turn): Promise<void> {
  const response = await turn.client.request(clientMethods.elicitation.create, {
    sessionId: turn.sessionId,
    mode: 'form',
    message: 'What shall I release?',
    requestedSchema: {
      type: 'object',
      properties: {
        version: { type: 'string', title: 'Version', description: 'Such as 1.4.0', pattern: '^\\d+\\.\\d+\\.\\d+$' },
        channel: { type: 'string', title: 'Channel', enum: ['latest', 'next'], default: 'latest' },
      },
      required: ['version'],
    },
  });
  if (!acp.CreateElicitationResponse.isAccept(response)) return say(turn, 'Nothing was released.');
  await say(turn, `A real agent would now release ${response.content?.version} on ${response.content?.channel}.`);
}

function* testRuns(): Generator<string> {
  for (let count = 1; ; count++) yield `Run ${count}: all is well`;
}

async function act(turn: Turn, prompt: readonly acp.ContentBlock[]): Promise<void> {
  const text = prompt.find((block) => block.type === 'text')?.text ?? '';
  const files = prompt.filter((block) => block.type !== 'text');
  if (files.length) return say(turn, `I was given: ${files.map(({ type }) => type).join(', ')}.`);
  if (text.startsWith('/release')) return release(turn);
  if (text.startsWith('/watch')) return run(turn, 'npm test -- --watch', testRuns(), 500);
  return fixCart(turn);
}

let stop = new AbortController();
let used = 12_000;

acp
  .agent({ name: 'scripted' })
  .onRequest(agentMethods.initialize, () => ({
    protocolVersion: acp.PROTOCOL_VERSION,
    agentInfo: { name: 'Scripted agent', version: '1' },
    agentCapabilities: { promptCapabilities: { image: true, embeddedContext: true } },
  }))
  .onRequest(agentMethods.session.new, ({ client }) => {
    const sessionId = randomUUID();
    // A client knows the session only once it has the response.
    setImmediate(() =>
      update({ client, sessionId }, { sessionUpdate: 'available_commands_update', availableCommands: COMMANDS }),
    );
    return { sessionId };
  })
  .onNotification(agentMethods.session.cancel, () => stop.abort())
  .onRequest(agentMethods.session.prompt, async ({ client, params: { sessionId, prompt } }) => {
    const turn = { client, sessionId, signal: (stop = new AbortController()).signal };
    try {
      await act(turn, prompt);
    } catch (error) {
      if (turn.signal.aborted) return { stopReason: 'cancelled' };
      throw error;
    }
    used = Math.min(used + 8000, CONTEXT_SIZE);
    await update(turn, { sessionUpdate: 'usage_update', used, size: CONTEXT_SIZE });
    return { stopReason: 'end_turn', usage: { inputTokens: used - 200, outputTokens: 200, totalTokens: used } };
  })
  .connect(
    acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>),
  );

process.stdin.on('end', () => process.exit());
