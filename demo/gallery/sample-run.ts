import { t } from '../site/language.js';
import { within } from './markup.js';

const record = (second: number, type: string, content: unknown) => ({
  type,
  uuid: `u${second}`,
  timestamp: `2026-03-02T09:30:${String(second).padStart(2, '0')}Z`,
  message: { role: type, content },
});

/** A call that starts and ends at these seconds. */
const work = (from: number, to: number, name: string, input: object, content: string, is_error = false) => [
  record(from, 'assistant', [{ type: 'tool_use', id: `c${from}`, name, input }]),
  record(to, 'user', [{ type: 'tool_result', tool_use_id: `c${from}`, content, is_error }]),
];

const turnEnd = (seconds: number, input_tokens: number, output_tokens: number, total_cost_usd: number) => ({
  type: 'result',
  subtype: 'success',
  uuid: `r${seconds}`,
  duration_ms: seconds * 1000,
  total_cost_usd,
  usage: { input_tokens, output_tokens },
});

export const updated = (): string => t('Updated.', '已更新。');
export const testFailed = (): string => t('Error: 1 test failed', '错误：1 项测试失败');
export const testsPassed = (): string => t('25 passed', '25 项通过');
export const testLines = (): string[] => [t('✔ adds prices', '✔ 累加单价'), t('✔ counts quantity', '✔ 计入数量')];

export const todos = () => [
  { content: t('Reproduce it', '复现问题'), status: 'completed' },
  { content: t('Fix the total', '修复总价'), status: 'in_progress' },
  { content: t('Add a test', '补充测试'), status: 'pending' },
];

const events = () => [
  record(0, 'user', t('Why is the total wrong?', '总价为什么不对？')),
  ...work(2, 9, 'Bash', { command: 'npm test' }, testFailed(), true),
  record(11, 'assistant', [{ type: 'text', text: t('It ignores quantity.', '它没有算数量。') }]),
  turnEnd(11, 4200, 180, 0.02),
  record(15, 'user', t('Fix it.', '修复它。')),
  ...work(16, 17, 'TodoWrite', { todos: todos() }, updated()),
  ...work(19, 21, 'Edit', { file_path: 'src/cart.js', old_string: 'price', new_string: 'price * quantity' }, updated()),
  ...work(
    23,
    24,
    'Write',
    { file_path: 'CHANGELOG.md', content: t('Totals count quantity.', '总价会计入数量。') },
    t('File created.', '文件已创建。'),
  ),
  ...work(26, 34, 'Bash', { command: 'npm test' }, testsPassed()),
  turnEnd(19, 9100, 640, 0.07),
];

/** The same task, done another way. */
const otherEvents = () => [
  record(0, 'user', t('Make the total count quantity.', '让总价计入数量。')),
  ...work(1, 2, 'Bash', { command: 'cat src/cart.js' }, 'sum += price;'),
  ...work(3, 9, 'Bash', { command: 'npm test' }, testFailed(), true),
  ...work(11, 12, 'Edit', { file_path: 'src/cart.js', old_string: 'price', new_string: 'price * count' }, updated()),
  ...work(14, 21, 'Bash', { command: 'npm test' }, testFailed(), true),
  turnEnd(21, 7600, 410, 0.05),
];

const feedOf = (run: object[]): string =>
  `<transcript-feed src='data:,[\n  ${run.map((event) => JSON.stringify(event)).join(',\n  ')}\n]'></transcript-feed>`;

export const comparedFeeds = (): string =>
  [
    within('tool-transcript id="run-a" hidden', feedOf(events())),
    within('tool-transcript id="run-b" hidden', feedOf(otherEvents())),
  ].join('\n');

/** The run stands in the `src` itself, so that the example works in whichever page it is pasted. */
export const sampleFeed = (rootAttributes = ''): string =>
  within(`tool-transcript ${rootAttributes}`.trim(), feedOf(events()));

/** One answer, from a source that states the size of the context. */
export function contextFeed(): string {
  const usage = { input_tokens: 75_000, output_tokens: 1000 };
  const content = [{ type: 'text', text: updated() }];
  const answer = {
    type: 'assistant',
    uuid: 'a',
    message: { id: 'm', role: 'assistant', model: 'opus', content, usage },
  };
  const end = { ...turnEnd(4, 75_000, 1000, 0.4), modelUsage: { opus: { contextWindow: 200_000 } } };
  return `<transcript-feed src='data:,[\n  ${JSON.stringify(answer)},\n  ${JSON.stringify(end)}\n]'></transcript-feed>`;
}
