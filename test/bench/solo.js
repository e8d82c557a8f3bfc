// The project alone: how its cost grows, how it scrolls, and what it leaves behind.
import { tellers } from './pages/logs.js';
import { medians } from './rounds.js';

const onPage =
  (session, name, size, use = (page) => page.measure('run')) =>
  () =>
    session.withPage('solo', ['solo-steps.js'], async (page) => {
      await page.perform('prepare', name, size);
      return use(page);
    });

const growth = (name, size) => async (session, rounds) => {
  const sizes = [size, size * 10];
  const table = await medians(rounds, Object.fromEntries(sizes.map((each) => [each, onPage(session, name, each)])));
  return [{ figure: 'growth of cpu', value: table[size * 10].cpu / table[size].cpu, most: 10 }];
};

const longestTask = (name, size) => async (session, rounds) => {
  const table = await medians(rounds, { [size]: onPage(session, name, size) });
  return [{ figure: 'longestTask', value: table[size].longestTask, most: 50 }];
};

async function manyFeeds(session, rounds) {
  const table = await medians(
    rounds,
    Object.fromEntries([1, 20].map((count) => [count, onPage(session, 'feeds', count)])),
  );
  return [{ figure: 'cpu of 20 against 1', value: table[20].cpu / table[1].cpu, most: 20 }];
}

async function scroll(session, rounds) {
  const { calls } = await medians(rounds, { calls: onPage(session, 'scroll', 10_000) });
  return [
    { figure: 'blankFrames', value: calls.blankFrames, most: 0 },
    { figure: 'cpu a frame', value: calls.cpu / calls.frames, most: 16 },
  ];
}

async function remove(session, rounds) {
  const { calls } = await medians(rounds, {
    calls: onPage(session, 'remove', 10_000, async (page) => {
      const before = await page.heap();
      await page.perform('run');
      const openMB = (await page.heap()) - before;
      await page.perform('clear');
      return { openMB, leftMB: (await page.heap()) - before };
    }),
  });
  return [{ figure: 'share of heap left', value: calls.leftMB / calls.openMB, most: 0.1 }];
}

const SMALL_SIZES = {
  ...Object.fromEntries(Object.keys(tellers).map((format) => [`read-${format}`, 10_000])),
  'hand-written': 500,
  'stream-answer': 20_000,
  'stream-write': 20_000,
  'stream-thinking': 20_000,
  'shell-output': 20_000,
  'input-keys': 500,
  'input-array': 500,
  'early-results': 2000,
  'early-subagents': 2000,
  'changed-files': 300,
  'to-dos': 500,
  'many-edits': 50,
  'wide-table': 50,
  'one-line': 500_000,
  'one-word': 50_000,
  'long-answers': 10,
};

export const solo = {
  ...Object.fromEntries(Object.entries(SMALL_SIZES).map(([name, size]) => [name, growth(name, size)])),
  'search-matches': longestTask('search-matches', 5_000_000),
  typing: longestTask('typing', 10_000),
  unfold: longestTask('unfold', 100),
  'many-feeds': manyFeeds,
  scroll,
  remove,
};
