/** One scene for each of six faults that agent interfaces have shipped. */
import type { Scene } from './scene.js';
import { call, interleave, prompt, result, say, turnEnd, type, typeCall } from './script.js';

function chart(): string {
  const canvas = Object.assign(document.createElement('canvas'), { width: 240, height: 100 });
  const pen = canvas.getContext('2d')!;
  pen.fillStyle = '#5b8def';
  [30, 55, 42, 78, 96].forEach((height, index) => pen.fillRect(8 + index * 46, 100 - height, 38, height));
  return canvas.toDataURL().split(',')[1];
}

const review = (id: string, topic: string) =>
  call(id, 'Agent', {
    description: `Review ${topic}`,
    prompt: `Read the ${topic} code and report anything that could lose an order.`,
  });

const work = (parent: string, file: string) => [
  ...type(`I will start with \`${file}\`, and then run its tests.`, parent),
  ...typeCall(`${parent}-read`, 'Read', { file_path: file }, parent),
  result(`${parent}-read`, 'export const retries = 3;', { parent }),
  ...typeCall(`${parent}-test`, 'Bash', { command: `npm test -- ${file}` }, parent),
  result(`${parent}-test`, '4 passed', { parent }),
  result(parent, `Nothing in \`${file}\` can lose an order.`),
];

export const faults: Record<string, Scene> = {
  pairing: {
    title: 'Results find their calls',
    about: 'They come out of order, one before its call and one with no call at all.',
    play: () => [
      prompt('Run the three checks.'),
      call('lint', 'Bash', { command: 'npm run lint' }),
      call('types', 'Bash', { command: 'npm run types' }),
      result('types', 'No type errors.'),
      result('test', '25 tests passed.'),
      result('lint', 'No problems.'),
      call('test', 'Bash', { command: 'npm test' }),
      result('from-an-earlier-session', 'Deployed to staging.'),
      turnEnd(),
    ],
  },
  vanishing: {
    title: 'No result vanishes',
    about: 'An image, an empty result and a block of an unknown kind.',
    *play({ root }) {
      root.fold = 'full';
      yield prompt('Chart the sales.');
      yield [call('dir', 'Bash', { command: 'mkdir charts' }), result('dir', '')];
      yield [
        call('png', 'Read', { file_path: 'charts/sales.png' }),
        result('png', [{ type: 'image', source: { type: 'base64', media_type: 'image/png', data: chart() } }]),
      ];
      yield [
        call('geo', 'mcp__maps__locate', { store: 'Lisbon' }),
        result('geo', [{ type: 'place', latitude: 38.72, longitude: -9.14 }]),
      ];
    },
  },
  failure: {
    title: 'A failure looks like one',
    about: 'Its icon, words and colour reach the closed group around it.',
    play: () => [
      prompt('Find the tax rate.'),
      ...['cart', 'tax', 'money'].flatMap((name) => [
        call(name, 'Read', { file_path: `src/${name}.js` }),
        name === 'tax' ? result(name, 'File does not exist.', { error: true }) : result(name, 'export {};'),
      ]),
      call('test', 'Bash', { command: 'npm test' }),
      result('test', "Exit code 1\nError: Cannot find module './tax.js'", { error: true }),
      ...type('`src/tax.js` is missing, so the tests cannot start.'),
    ],
  },
  early: {
    title: 'A call shows at once',
    about: 'It is there from its first event, with as much of its input as has arrived.',
    *play({ root }) {
      root.fold = 'full';
      const content = Array.from(
        { length: 12 },
        (_, index) => `export const rate${index + 1} = ${(index + 5) / 100};`,
      ).join('\n');
      yield prompt('Write the table of rates.');
      yield* typeCall('write', 'Write', { file_path: 'src/rates.js', content });
      yield result('write', 'File created.');
    },
  },
  prompt: {
    title: 'A prompt survives folding',
    about: "The subagent's prompt stays at every level. Only its switch under Show removes it.",
    *play({ root }) {
      yield [prompt('Review the checkout.'), review('checkout', 'checkout'), ...work('checkout', 'src/checkout.js')];
      for (const fold of ['full', 'header', 'line'] as const) {
        root.fold = fold;
        yield* [[], [], []];
      }
    },
  },
  hidden: {
    title: 'Hidden work is kept',
    about: 'Two subagents and the main agent stream at once, while activity is hidden.',
    async *play({ root, tell }) {
      root.hide = 'subagent-activity';
      yield [prompt('Review payments and shipping.'), review('pay', 'payment'), review('ship', 'shipping')];
      yield* interleave(
        work('pay', 'src/pay.js'),
        work('ship', 'src/ship.js'),
        type('Both reviews are under way. I will sum them up as soon as they are done.'),
      );
      yield say('Neither can lose an order.');
      root.hide = '';
      tell('Activity is shown again, and all of it is there.');
      await root.reveal('ship-test');
    },
  },
};
