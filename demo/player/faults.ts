/** One scene for each of six faults that agent interfaces have shipped. */
import { t } from '../site/language.js';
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
    description: t(`Review ${topic}`, `审查${topic}`),
    prompt: t(
      `Read the ${topic} code and report anything that could lose an order.`,
      `阅读${topic}代码，报告任何可能丢单的问题。`,
    ),
  });

const work = (parent: string, file: string) => [
  ...type(t(`I will start with \`${file}\`, and then run its tests.`, `我先看 \`${file}\`，再运行它的测试。`), parent),
  ...typeCall(`${parent}-read`, 'Read', { file_path: file }, parent),
  result(`${parent}-read`, 'export const retries = 3;', { parent }),
  ...typeCall(`${parent}-test`, 'Bash', { command: `npm test -- ${file}` }, parent),
  result(`${parent}-test`, t('4 passed', '4 项通过'), { parent }),
  result(parent, t(`Nothing in \`${file}\` can lose an order.`, `\`${file}\` 中没有会丢单的问题。`)),
];

export const faults: Record<string, Scene> = {
  pairing: {
    title: ['Results find their calls', '结果找到各自的调用'],
    about: [
      'They come out of order, one before its call and one with no call at all.',
      '结果乱序到达：一个早于调用，一个根本没有调用。',
    ],
    play: () => [
      prompt(t('Run the three checks.', '运行这三项检查。')),
      call('lint', 'Bash', { command: 'npm run lint' }),
      call('types', 'Bash', { command: 'npm run types' }),
      result('types', t('No type errors.', '没有类型错误。')),
      result('test', t('25 tests passed.', '25 项测试通过。')),
      result('lint', t('No problems.', '没有问题。')),
      call('test', 'Bash', { command: 'npm test' }),
      result('from-an-earlier-session', t('Deployed to staging.', '已部署到预发布环境。')),
      turnEnd(),
    ],
  },
  vanishing: {
    title: ['No result vanishes', '结果不会消失'],
    about: [
      'An image, an empty result and a block of an unknown kind.',
      '一张图片、一个空结果和一个未知类型的内容块。',
    ],
    *play({ root }) {
      root.fold = 'full';
      yield prompt(t('Chart the sales.', '画出销售图表。'));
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
    title: ['A failure looks like one', '失败一眼可见'],
    about: [
      'Its icon, words and colour reach the closed group around it.',
      '即使分组收起，也能看到失败的图标、文字和颜色。',
    ],
    play: () => [
      prompt(t('Find the tax rate.', '找出税率。')),
      ...['cart', 'tax', 'money'].flatMap((name) => [
        call(name, 'Read', { file_path: `src/${name}.js` }),
        name === 'tax'
          ? result(name, t('File does not exist.', '文件不存在。'), { error: true })
          : result(name, 'export {};'),
      ]),
      call('test', 'Bash', { command: 'npm test' }),
      result('test', "Exit code 1\nError: Cannot find module './tax.js'", { error: true }),
      ...type(t('`src/tax.js` is missing, so the tests cannot start.', '缺少 `src/tax.js`，测试无法启动。')),
    ],
  },
  early: {
    title: ['A call shows at once', '调用立即显示'],
    about: [
      'It is there from its first event, with as much of its input as has arrived.',
      '从第一个事件起就显示，输入到多少显示多少。',
    ],
    *play({ root }) {
      root.fold = 'full';
      const content = Array.from(
        { length: 12 },
        (_, index) => `export const rate${index + 1} = ${(index + 5) / 100};`,
      ).join('\n');
      yield prompt(t('Write the table of rates.', '写出税率表。'));
      yield* typeCall('write', 'Write', { file_path: 'src/rates.js', content });
      yield result('write', t('File created.', '文件已创建。'));
    },
  },
  prompt: {
    title: ['A prompt survives folding', '折叠后提示词仍在'],
    about: [
      "The subagent's prompt stays at every level. Only its switch under Show removes it.",
      '子代理的提示词在每个详细程度下都保留，只有“显示”里的开关能隐藏它。',
    ],
    *play({ root }) {
      yield [
        prompt(t('Review the checkout.', '审查结账流程。')),
        review('checkout', t('checkout', '结账')),
        ...work('checkout', 'src/checkout.js'),
      ];
      for (const fold of ['full', 'header', 'line'] as const) {
        root.fold = fold;
        yield* [[], [], []];
      }
    },
  },
  hidden: {
    title: ['Hidden work is kept', '隐藏的工作不会丢'],
    about: [
      'Two subagents and the main agent stream at once, while activity is hidden.',
      '活动隐藏期间，两个子代理和主代理同时输出。',
    ],
    async *play({ root, tell }) {
      root.hide = 'subagent-activity';
      yield [
        prompt(t('Review payments and shipping.', '审查支付和配送。')),
        review('pay', t('payment', '支付')),
        review('ship', t('shipping', '配送')),
      ];
      yield* interleave(
        work('pay', 'src/pay.js'),
        work('ship', 'src/ship.js'),
        type(
          t(
            'Both reviews are under way. I will sum them up as soon as they are done.',
            '两项审查都在进行，完成后我会汇总。',
          ),
        ),
      );
      yield say(t('Neither can lose an order.', '两者都不会丢单。'));
      root.hide = '';
      tell('Activity is shown again, and all of it is there.', '活动重新显示，内容一条不少。');
      await root.reveal('ship-test');
    },
  },
};
