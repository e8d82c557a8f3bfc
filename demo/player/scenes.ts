import { toControlResponse } from 'tool-blocks';
import { faults } from './faults.js';
import type { Scene, Stage } from './scene.js';
import { call, prompt, result, say, turnEnd, type, typeCall } from './script.js';

async function recorded(name: string): Promise<{ type?: string }[]> {
  const response = await fetch(`recordings/${name}.stream.jsonl`);
  if (!response.ok) throw new Error(`The recording answered ${response.status}.`);
  return (await response.text())
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const recording = (name: string, title: string, about: string): [string, Scene] => [
  name,
  {
    title,
    about: `${about} Recorded from Claude Code, running real tools for a scripted model.`,
    async *play() {
      yield* await recorded(name);
    },
  },
];

async function* ask(stage: Stage, id: string, name: string, input: object, suggestions?: object[]) {
  yield call(id, name, input);
  const decided = stage.decision();
  yield {
    type: 'control_request',
    request_id: `ask-${id}`,
    request: { subtype: 'can_use_tool', tool_name: name, tool_use_id: id, input, permission_suggestions: suggestions },
  };
  const decision = await decided;
  yield toControlResponse(decision, stage.transcript.calls.get(id));
  return decision;
}

const live: Record<string, Scene> = {
  decide: {
    title: 'It waits for you',
    about: 'The run goes no further until you answer, and then does what you said.',
    async *play(stage) {
      yield prompt('Set the currency, then clear out the old builds.');
      const question = 'Which currency should prices use?';
      const options = [
        { label: 'EUR', description: 'Euro' },
        { label: 'USD', description: 'US dollar' },
      ];
      const { answers } = yield* ask(stage, 'currency', 'AskUserQuestion', {
        questions: [{ question, header: 'Currency', options }],
      });
      const currency = answers?.[question];
      yield result('currency', currency ? `"${question}"="${currency}"` : 'No answer was given.', { error: !currency });
      yield* type(
        currency
          ? `Prices now use **${currency}**. Next, the old builds.`
          : 'I left the currency as it was. Next, the old builds.',
      );
      const rule = {
        type: 'addRules',
        rules: [{ toolName: 'Bash', ruleContent: 'rm -r build/*' }],
        behavior: 'allow',
        destination: 'session',
      };
      const { decision, reason } = yield* ask(
        stage,
        'clean',
        'Bash',
        { command: 'rm -r build/old', description: 'Remove old builds' },
        [rule],
      );
      yield decision === 'deny' ? result('clean', reason ?? 'Denied.', { error: true }) : result('clean', '');
      yield* type(decision === 'deny' ? 'The old builds stay where they are.' : 'The old builds are gone.');
      yield turnEnd();
    },
  },
  reconnect: {
    title: 'A reconnect',
    about: 'The connection will drop halfway. Open a call meanwhile: it stays open.',
    async *play({ tell }) {
      const events = await recorded('fix-cart');
      const half = events.slice(0, events.length / 2);
      yield* half;
      tell('The connection dropped. The server replays the run from its start…');
      yield* [[], [], [], half];
      tell('Nothing is doubled, and the run goes on.');
      yield* events.slice(half.length);
    },
  },
  shell: {
    title: 'Live shell output',
    about: 'Two commands run side by side, and each shows its own last lines.',
    *play({ transcript }) {
      yield prompt('Build and test.');
      yield* typeCall('build', 'Bash', { command: 'npm run build' });
      yield* typeCall('test', 'Bash', { command: 'npm test' });
      for (let step = 1; step <= 25; step++) {
        transcript.appendOutput('build', `\r\x1b[36mbundling\x1b[0m ${'█'.repeat(step).padEnd(25, '░')} ${step * 4}%`);
        transcript.appendOutput('test', `\x1b[32m✔\x1b[0m rounding case ${step}\n`);
        yield [];
      }
      for (const id of ['build', 'test']) yield result(id, transcript.calls.get(id)?.output);
    },
  },
  big: {
    title: '10,000 calls',
    about: 'Scroll anywhere, search for "module 7777", or go to the next failure.',
    async *play({ transcript }) {
      await transcript.read(longRun(10_000));
      yield turnEnd();
    },
  },
};

function* longRun(calls: number) {
  yield prompt('Move every module to the new logger.');
  for (let index = 1; index <= calls; index++) {
    const id = `c${index}`;
    const file_path = `src/modules/module-${index}.ts`;
    if (index % 5 === 1) yield say(`Next come modules **${index}** to **${index + 4}**.`);
    if (index % 5 === 0) yield call(id, 'Bash', { command: `npm test -- ${file_path}` });
    else if (index % 5 === 4)
      yield call(id, 'Edit', { file_path, old_string: 'console.log(order);', new_string: 'logger.info(order);' });
    else yield call(id, 'Read', { file_path });
    yield index % 1250 === 0
      ? result(id, `Exit code 1\nError: module ${index} has no logger`, { error: true })
      : result(id, `// module ${index}\nconsole.log(order);`);
  }
}

export const sections: Record<string, Record<string, Scene>> = {
  Recordings: Object.fromEntries([
    recording('fix-cart', 'Fixing a cart', 'Reads, a failing test, edits, an image and two subagents.'),
    recording('approvals', 'Approvals', 'A question, an allow and a deny.'),
    recording('background', 'Background work', 'A subagent outlives its turn, and has one of its own.'),
    recording('interrupted', 'An interruption', "The run is cut off inside a tool's input."),
    recording('retry', 'A retry', 'A failed attempt is withdrawn.'),
  ]),
  Live: live,
  'Six faults, avoided': faults,
};
