import { t } from '../site/language.js';
import type { Entry } from './examples.js';
import { comparedFeeds } from './sample-run.js';

const HOUR = 3_600_000;

const session = (id: string, title: string, agent: string, cwd: string, hoursAgo: number) => ({
  id,
  title,
  agent,
  cwd,
  updatedAt: new Date((Math.floor(Date.now() / HOUR) - hoursAgo) * HOUR).toISOString(),
});

const list = (attributes: string, sessions: object[]): string =>
  `<session-list ${attributes} sessions='[\n  ${sessions.map((each) => JSON.stringify(each)).join(',\n  ')}\n]'></session-list>`;

export function sessions(): Record<string, Entry> {
  const cart = session('a', t('Fix the cart total', '修复购物车总价'), 'claude-code', '/srv/shop', 0);
  const snippet = t('The total ignores quantity.', '总价没有算数量。');
  return {
    'session-list': {
      inChinese: '按天列出给定的会话，最新的在前，可以筛选。只绘制可见的部分。',
      examples: {
        [t('By day', '按天')]: list('current="a" selectable', [
          { ...cart, isWorking: true },
          session('b', t('Why is the docs build slow?', '文档构建为什么慢？'), 'pi', '/srv/docs', 24),
          session('c', t('Add tax by region', '按地区计税'), 'codex', '/srv/shop', 96),
        ]),
        [t('Search hits', '搜索结果')]: list(`query="${t('quantity', '数量')}"`, [
          { ...cart, matches: [{ itemId: 'm1', snippet }] },
        ]),
      },
    },
    'transcript-compare': {
      inChinese:
        '并排比较任意两个代理的两次运行：各自的用量、更改的文件，以及按所做的事对齐的步骤。会跟随进行中的运行。',
      examples: {
        [t('Two runs', '两次运行')]: `<transcript-compare for="run-a run-b"></transcript-compare>\n${comparedFeeds()}`,
      },
    },
  };
}
