// A seeded home folder with the logs of Claude Code, Codex and pi.
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const RARE_WORD = 'quetzalcoatlus';
/** So many sessions show the rare word. */
export const RARE_COUNT = 5;

const WORDS =
  'const let return function import export await value items total price cart order user error test passed failed the of and with from string number length index result request response config module query select update quantity'.split(
    ' ',
  );
const START = Date.UTC(2026, 0, 1);

function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Lines like code and test output, with quotes, colours and a few characters that are not ASCII. */
function outputText(random) {
  const word = () => WORDS[Math.floor(random() * WORDS.length)];
  const line = (_, index) =>
    index % 40
      ? `  ${word()} ${word()} = ${word()}("${word()}", ${index}); // ${word()} ${word()}`
      : `\x1b[32m✔\x1b[0m ${word()} ${word()}`;
  return Array.from({ length: 20_000 }, line).join('\n');
}

const AGENTS = [
  {
    path: (id, n) => `.claude/projects/-work-app${n % 40}/${id}.jsonl`,
    open: (at, prompt) => [claude(at, 'p', 'user', { content: prompt })],
    step: (at, n, output) => [
      claude(at, `c${n}`, 'assistant', {
        id: `msg_${n}`,
        content: [{ type: 'tool_use', id: `toolu_${n}`, name: 'Bash', input: { command: `npm test -- ${n}` } }],
      }),
      claude(at, `r${n}`, 'user', { content: [{ type: 'tool_result', tool_use_id: `toolu_${n}`, content: output }] }),
    ],
    close: ({ id }) => [{ type: 'ai-title', aiTitle: `Work on ${id}`, sessionId: id }],
  },
  {
    path: (id, n) => `.codex/sessions/2026/01/${10 + (n % 20)}/rollout-2026-01-10T00-00-00-${id}.jsonl`,
    open: ({ id, cwd, timestamp }, message) => [
      { timestamp, type: 'session_meta', payload: { id, cwd, base_instructions: { text: 'Be exact. '.repeat(1500) } } },
      { timestamp, type: 'event_msg', payload: { type: 'user_message', message } },
    ],
    step: ({ timestamp }, n, output) =>
      [
        { type: 'function_call', name: 'exec_command', call_id: `call_${n}`, arguments: `{"cmd":"npm test -- ${n}"}` },
        { type: 'function_call_output', call_id: `call_${n}`, output },
      ].map((payload) => ({ timestamp, type: 'response_item', payload })),
    close: () => [],
  },
  {
    path: (id, n) => `.pi/agent/sessions/--work-app${n % 40}--/${id}.jsonl`,
    open: (at, content) => [{ type: 'session', version: 3, ...at }, pi(at, 'r-1', null, { role: 'user', content })],
    step: (at, n, text) => [
      pi(at, `c${n}`, `r${n - 1}`, {
        role: 'assistant',
        stopReason: 'toolUse',
        content: [{ type: 'toolCall', id: `call_${n}`, name: 'bash', arguments: { command: `npm test -- ${n}` } }],
      }),
      pi(at, `r${n}`, `c${n}`, { role: 'toolResult', toolCallId: `call_${n}`, content: [{ type: 'text', text }] }),
    ],
    close: () => [],
  },
];

function claude({ id, cwd, timestamp }, uuid, type, message) {
  return { type, uuid, sessionId: id, cwd, timestamp, isSidechain: false, message: { role: type, ...message } };
}

function pi({ timestamp }, id, parentId, message) {
  return { type: 'message', id, parentId, timestamp, message: { ...message, timestamp: Date.parse(timestamp) } };
}

/** Most sessions are small, and one in fifty is twenty times the mean. */
export function writeHome(home, sessions, bytes) {
  const random = seeded(31);
  const text = outputText(random);
  for (let n = 0; n < sessions; n++) {
    const agent = AGENTS[n % AGENTS.length];
    const time = new Date(START + n * 600_000);
    const id = `00000000-0000-4000-8000-${String(n).padStart(12, '0')}`;
    const at = { id, cwd: `/work/app${n % 40}`, timestamp: time.toISOString() };
    const lines = [];
    let left = (bytes / sessions) * (n % 50 ? 30 / 49 : 20);
    const add = (records) => {
      for (const record of records) left -= lines[lines.push(`${JSON.stringify(record)}\n`) - 1].length;
    };
    add(agent.open(at, `Fix the failing test number ${n}`));
    let step = 0;
    while (left > 0) {
      const from = Math.floor(random() * (text.length - 8000));
      add(agent.step(at, step++, text.slice(from, from + 200 + Math.floor(random() * 7000))));
    }
    if (n % (sessions / RARE_COUNT) === 7) add(agent.step(at, step, `found a ${RARE_WORD} here`));
    add(agent.close(at));
    const path = join(home, agent.path(id, n));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, lines.join(''));
    utimesSync(path, time, time);
  }
}
