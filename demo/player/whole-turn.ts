/** The story of the recordings, written out so that it can be told in the reader's language. */
import { t } from '../site/language.js';
import type { Scene } from './scene.js';
import { call, prompt, result, think, turnEnd, type, typeCall } from './script.js';

const BEFORE = 'return sum(items, (item) => item.price);';
const AFTER = 'return sum(items, (item) => item.price * item.quantity);';
const test = { command: 'node test.js' };

function* investigate() {
  yield think(t('**Finding the total** The sum probably adds up prices alone.', '**查找总价** 求和时可能只加了单价。'));
  yield* type(t('I will look at how the total is computed.', '我先看看总价是怎么算的。'));
  yield* [call('grep', 'Grep', { pattern: 'total' }), result('grep', 'src/cart.js\ntest.js')];
  yield call('cart', 'Read', { file_path: 'src/cart.js' });
  yield result('cart', `export function total(items) {\n  ${BEFORE}\n}`);
  yield* [call('tests', 'Read', { file_path: 'test.js' }), result('tests', 'assert.equal(total(threeMugs), 13.5);')];
  yield* typeCall('fail', 'Bash', test);
  const failure = t('✘ total counts quantity: expected 13.5, got 4.5', '✘ 总价应计入数量：预期 13.5，实际 4.5');
  yield result('fail', `Exit code 1\n${failure}`, { error: true });
}

function* review() {
  yield* typeCall('review', 'Agent', {
    description: t('Review rounding', '检查舍入'),
    prompt: t('Report any risk in src/money.js.', '报告 src/money.js 中的风险。'),
  });
  yield* typeCall('money', 'Read', { file_path: 'src/money.js' }, 'review');
  yield result('money', 'export const round = (amount) => Math.round(amount * 100) / 100;', { parent: 'review' });
  yield result('review', t('`round(1.005)` gives 1, and not 1.01.', '`round(1.005)` 得到 1，而不是 1.01。'));
}

export function* wholeTurnEvents(): Iterable<unknown> {
  yield prompt(t('The cart total ignores quantity. Fix it.', '购物车总价没有算数量，请修复。'));
  yield* investigate();
  yield* typeCall('fix', 'Edit', { file_path: 'src/cart.js', old_string: BEFORE, new_string: AFTER });
  yield result('fix', 'The file src/cart.js has been updated.');
  yield* typeCall('pass', 'Bash', test);
  yield result('pass', t('25 passed', '25 项通过'));
  yield* type(t('The tests pass. A review follows.', '测试通过了，再做一次审查。'));
  yield* review();
  yield* type(
    t(
      '`total()` now multiplies by **quantity**.\n\n| Check | Result |\n| --- | --- |\n| Tests | 25 pass |\n| Rounding | one risk, at 1.005 |',
      '`total()` 现在会乘以**数量**。\n\n| 检查项 | 结果 |\n| --- | --- |\n| 测试 | 25 项通过 |\n| 舍入 | 1.005 处有一个风险 |',
    ),
  );
  yield turnEnd();
}

export const wholeTurn: Scene = {
  title: ['A whole turn', '完整的一轮'],
  about: ['From the prompt to the answer, a few letters at a time.', '从提示词到回答，边生成边显示。'],
  play: wholeTurnEvents,
};
