import { toControlResponse } from 'tool-blocks';
import { t, type Wording } from '../site/language.js';
import { faults } from './faults.js';
import { recorded, recordings } from './recordings.js';
import type { Scene, Stage } from './scene.js';
import { call, prompt, result, say, turnEnd, type, typeCall } from './script.js';
import { wholeTurn } from './whole-turn.js';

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
  turn: wholeTurn,
  decide: {
    title: ['It waits for you', '等你决定'],
    about: [
      'The run goes no further until you answer, and then does what you said.',
      '你答复之前运行不会继续，之后按你说的做。',
    ],
    asksReader: true,
    async *play(stage) {
      yield prompt(t('Set the currency, then clear out the old builds.', '设置货币，然后清理旧的构建。'));
      const question = t('Which currency should prices use?', '价格使用哪种货币？');
      const options = [
        { label: 'EUR', description: t('Euro', '欧元') },
        { label: 'USD', description: t('US dollar', '美元') },
      ];
      const { answers } = yield* ask(stage, 'currency', 'AskUserQuestion', {
        questions: [{ question, header: t('Currency', '货币'), options }],
      });
      const currency = answers?.[question];
      yield result('currency', currency ? `"${question}"="${currency}"` : t('No answer was given.', '没有得到回答。'), {
        error: !currency,
      });
      yield* type(
        currency
          ? t(
              `Prices now use **${currency}**. Next, the old builds.`,
              `价格现在使用 **${currency}**。接下来清理旧的构建。`,
            )
          : t('I left the currency as it was. Next, the old builds.', '货币保持不变。接下来清理旧的构建。'),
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
        { command: 'rm -r build/old', description: t('Remove old builds', '删除旧的构建') },
        [rule],
      );
      yield decision === 'deny'
        ? result('clean', reason ?? t('Denied.', '已拒绝。'), { error: true })
        : result('clean', '');
      yield* type(
        decision === 'deny'
          ? t('The old builds stay where they are.', '旧的构建保留不动。')
          : t('The old builds are gone.', '旧的构建已删除。'),
      );
      yield turnEnd();
    },
  },
  reconnect: {
    title: ['A reconnect', '重新连接'],
    about: [
      'The connection will drop halfway. Open a call meanwhile: it stays open.',
      '连接会在中途断开。先展开一个调用：它会保持展开。',
    ],
    async *play({ tell }) {
      const events = await recorded('fix-cart.stream.jsonl');
      const half = events.slice(0, events.length / 2);
      yield* half;
      tell('The connection dropped. The server replays the run from its start…', '连接已断开。服务器正在从头重放…');
      yield* [[], [], [], half];
      tell('Nothing is doubled, and the run goes on.', '没有任何重复，运行继续。');
      yield* events.slice(half.length);
    },
  },
  shell: {
    title: ['Live shell output', '实时命令输出'],
    about: [
      'Two commands run side by side, and each shows its own last lines.',
      '两条命令同时运行，各自显示最新的几行。',
    ],
    *play({ transcript }) {
      yield prompt(t('Build and test.', '构建并测试。'));
      yield* typeCall('build', 'Bash', { command: 'npm run build' });
      yield* typeCall('test', 'Bash', { command: 'npm test' });
      for (let step = 1; step <= 25; step++) {
        transcript.appendOutput(
          'build',
          `\r\x1b[36m${t('bundling', '正在打包')}\x1b[0m ${'█'.repeat(step).padEnd(25, '░')} ${step * 4}%`,
        );
        transcript.appendOutput('test', `\x1b[32m✔\x1b[0m ${t('rounding case', '舍入用例')} ${step}\n`);
        yield [];
      }
      for (const id of ['build', 'test']) yield result(id, transcript.calls.get(id)?.output);
    },
  },
  big: {
    title: ['10,000 calls', '10,000 次调用'],
    about: [
      'Scroll anywhere, search for "module 7777", or go to the next failure.',
      '随意滚动，搜索“module 7777”，或跳到下一个失败。',
    ],
    async *play({ transcript }) {
      await transcript.read(longRun(10_000));
      yield turnEnd();
    },
  },
};

function* longRun(calls: number) {
  yield prompt(t('Move every module to the new logger.', '把所有模块迁移到新的日志库。'));
  for (let index = 1; index <= calls; index++) {
    const id = `c${index}`;
    const file_path = `src/modules/module-${index}.ts`;
    if (index % 5 === 1)
      yield say(
        t(`Next come modules **${index}** to **${index + 4}**.`, `接下来是模块 **${index}** 到 **${index + 4}**。`),
      );
    if (index % 5 === 0) yield call(id, 'Bash', { command: `npm test -- ${file_path}` });
    else if (index % 5 === 4)
      yield call(id, 'Edit', { file_path, old_string: 'console.log(order);', new_string: 'logger.info(order);' });
    else yield call(id, 'Read', { file_path });
    yield index % 1250 === 0
      ? result(id, `Exit code 1\n${t(`Error: module ${index} has no logger`, `错误：模块 ${index} 没有日志器`)}`, {
          error: true,
        })
      : result(id, `// module ${index}\nconsole.log(order);`);
  }
}

export const sections: { heading: Wording; note: Wording; scenes: Record<string, Scene> }[] = [
  {
    heading: ['Recordings', '录制'],
    note: [
      'Real agents and real tools, driven by a scripted model.',
      '真实的代理和工具，由脚本模型驱动。录制内容保持原文。',
    ],
    scenes: recordings,
  },
  {
    heading: ['Live', '实时'],
    note: ['What a run inside an app has to cope with.', '应用中的运行需要应对的情况。'],
    scenes: live,
  },
  {
    heading: ['Six faults, avoided', '避开六种常见缺陷'],
    note: ['Each has shipped in an agent interface.', '每一种都曾出现在已发布的代理界面中。'],
    scenes: faults,
  },
];

export const scenes: Record<string, Scene> = Object.assign({}, ...sections.map((section) => section.scenes));
