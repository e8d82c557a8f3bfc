// The project beside other libraries. A target is the most that it may cost, as a share of the better of `against`.
import { medians } from './rounds.js';

const SCRIPTS = {
  'assistant-ui': 'assistant-ui.jsx',
  streamdown: 'streamdown.jsx',
  floor: 'floor.js',
  'tool-blocks': 'tool-blocks.js',
};

const compare =
  ({ calls, ownCalls = calls, resultSize = 2048, step, against, targets }) =>
  async (session, rounds) => {
    const measure = (peer) => () =>
      session.withPage(peer, [SCRIPTS[peer], 'peer-steps.js'], async (page) => {
        await page.perform('prepare', peer === 'tool-blocks' ? ownCalls : calls, resultSize);
        if (step !== 'open') await page.perform('open');
        return page.measure(step);
      });
    const table = await medians(
      rounds,
      Object.fromEntries([...against, 'floor', 'tool-blocks'].map((peer) => [peer, measure(peer)])),
    );
    return Object.entries(targets).map(([figure, most]) => ({
      figure,
      value: table['tool-blocks'][figure] / Math.min(...against.map((peer) => table[peer][figure])),
      most,
    }));
  };

const both = ['assistant-ui', 'streamdown'];

export const besidePeers = {
  'open-100': compare({ calls: 100, step: 'open', against: both, targets: { longestTask: 0.4, cpu: 0.9, kB: 0.7 } }),
  'open-10k': compare({
    calls: 10_000,
    step: 'open',
    against: ['assistant-ui'],
    targets: { cpu: 0.25, longestTask: 0.05, heapMB: 0.08 },
  }),
  'open-100k': compare({
    calls: 10_000,
    ownCalls: 100_000,
    step: 'open',
    against: ['assistant-ui'],
    targets: { cpu: 1 },
  }),
  'stream-on-1k': compare({ calls: 1000, step: 'stream', against: both, targets: { cpu: 0.45 } }),
  'unfold-5MB': compare({
    calls: 1,
    resultSize: 5 * 2 ** 20,
    step: 'unfold',
    against: ['assistant-ui'],
    targets: { longestTask: 0.05 },
  }),
};
