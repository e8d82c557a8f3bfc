/** Each example's markup is whole: the gallery draws it as it stands, and adds nothing. */
import { t } from '../site/language.js';
import { call, lines, opened, result, within } from './markup.js';
import { checkout } from './checkout.js';
import { contextFeed, sampleFeed, testFailed, testLines, testsPassed, todos, updated } from './sample-run.js';
import { sessions } from './sessions.js';

export interface Entry {
  /** The English comes from the element's own comment. */
  readonly inChinese: string;
  /** The markup, by title. */
  readonly examples: Record<string, string>;
}

const STATUSES = 'streaming awaiting queued running background done error denied skipped interrupted unanswered'.split(
  ' ',
);
const NOON = Date.UTC(2026, 2, 2, 12);
const test = { command: 'npm test' };
const fix = { file_path: 'src/cart.js', old_string: 'sum += price;', new_string: 'sum += price * quantity;' };
const remove = { command: 'rm -r build' };

const root = (...inside: string[]): string => within('tool-transcript', ...inside);
const inRoots = (examples: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(examples).map(([title, markup]) => [title, root(markup)]));
const read = (file: string): string => call('Read', { file_path: file }, '', result('export {};'));
const message = (text: string, attributes = ''): string =>
  `<${`transcript-message ${attributes}`.trim()}>${text}</transcript-message>`;
const thought = (attributes: string): string =>
  `<thinking-row ${attributes}>${t('**Finding the total** It adds up prices alone.', '**查找总价** 它只加了单价。')}</thinking-row>`;
const failed = (): string => call('Bash', test, '', result(testFailed(), 'error'));
const mixed = (): string[] => [read('src/cart.js'), failed(), call('Bash', { command: 'npm run build' })];
const edited = (): string => call('Edit', fix, 'status="done"');
const narration = (): string => message(t('I will look at how the total is computed.', '我先看看总价是怎么算的。'));
const agent = (attributes: string): string =>
  call(
    'Agent',
    {
      description: t('Review rounding', '检查舍入'),
      prompt: t('Report any risk in src/money.js.', '报告 src/money.js 中的风险。'),
    },
    attributes,
    within('subagent-activity', read('src/money.js')),
    result(t('No risk.', '没有风险。')),
  );
const bookingFields = (): object[] => [
  { name: 'email', label: t('Email', '电子邮箱'), format: 'email', required: true },
  { name: 'seats', label: t('Seats', '座位数'), type: 'integer', min: 1, max: 9, default: 2, required: true },
  {
    name: 'room',
    label: t('Room', '房间'),
    type: 'choice',
    choices: [
      { value: 'small', label: t('Small', '小') },
      { value: 'large', label: t('Large', '大') },
    ],
  },
  { name: 'remind', label: t('Remind me', '提醒我'), type: 'boolean', default: true },
];

const asked = (form: string, status = ''): string =>
  call('mcp__rooms__book', {}, status, `<tool-approval server="rooms" ${form}></tool-approval>`);

const question = () => ({
  question: t('Which currency?', '使用哪种货币？'),
  options: [
    { label: 'EUR', description: t('Euro', '欧元') },
    { label: 'USD', description: t('US dollar', '美元') },
  ],
});
const diff = (layout: string): string =>
  `<tool-diff layout="${layout}" path="cart.js"\n  old-text="let sum = 0;&#10;sum += price;"\n  new-text="let sum = 0;&#10;sum += price * count;"\n></tool-diff>`;

const view = (name: string, inChinese: string): [string, Entry] => [
  `transcript-${name}`,
  {
    inChinese,
    examples: {
      [t('With its feed', '搭配记录流')]: lines(
        `<transcript-${name} for="${name}-run"></transcript-${name}>`,
        sampleFeed(`id="${name}-run" fold="line" style="height: 9rem; margin-top: 1rem; border-top: 1px solid #8884"`),
      ),
      [t('Before a run', '运行开始前')]: `<transcript-${name} for="${name}-none"></transcript-${name}>`,
    },
  },
];

const blocks = (): Record<string, Entry> => ({
  'tool-transcript': {
    inChinese: '记录的根元素。它保存视图设置，把结果与调用配对，指定高度后可以滚动。',
    examples: {
      ...Object.fromEntries(
        ['line', 'header', 'full'].map((fold) => [
          `fold="${fold}"`,
          within(`tool-transcript fold="${fold}"`, thought('duration="2000"'), ...mixed().slice(0, 2)),
        ]),
      ),
      'path-links': within('tool-transcript path-links', read('src/money.js'), call('Edit', fix, 'status="done"')),
      times: within(
        'tool-transcript times',
        message(t('Run the tests.', '运行测试。'), `from="user" time="${NOON}"`),
        call('Bash', test, `status="done" time="${NOON + 60_000}" duration="4200"`),
      ),
      'read-only': within('tool-transcript read-only', call('Bash', remove, '', '<tool-approval></tool-approval>')),
    },
  },
  'tool-call': {
    inChinese: '一次工具调用：它的行、输入和结果。',
    examples: inRoots({
      [t('Every status', '所有状态')]: lines(...STATUSES.map((status) => call('Bash', test, `status="${status}"`))),
      [t('Live output', '实时输出')]: call('Bash', test, `output="${testLines().join('&#10;')}"`),
      [t('Shell', '命令')]: opened('Bash', test, testLines().join('\n')),
      [t('Edit', '编辑')]: opened('Edit', fix, updated()),
      [t('Read', '读取')]: opened(
        'Read',
        { file_path: 'src/money.js' },
        '1→export const round = (amount) =>\n2→  Math.round(amount * 100) / 100;',
      ),
      [t('Search', '搜索')]: opened(
        'Grep',
        { pattern: 'total' },
        'src/cart.js:3:export function total(items) {\ntest.js:9:total([])',
      ),
      [t('Web', '网页')]: opened(
        'WebFetch',
        { url: 'https://example.com/rates' },
        t('The standard rate is **23%**.', '标准税率是 **23%**。'),
      ),
      [t('To-do list', '待办列表')]: opened('TodoWrite', { todos: todos() }, updated()),
      [t('Plan', '计划')]: opened(
        'ExitPlanMode',
        {
          plan: t('## Fix the total\n1. Multiply by quantity\n2. Add a test', '## 修复总价\n1. 乘以数量\n2. 补充测试'),
        },
        t('Approved.', '已批准。'),
      ),
      [t('Any other tool', '其他工具')]: opened(
        'mcp__shop__find_order',
        { customer: 'A-17', limit: 1 },
        '{"id": 204, "total": 13.5}',
      ),
      [t('Your own tool, with its action', '自己的工具，附带 action')]: call(
        'deploy',
        { to: 'staging' },
        `fold="full" action='{"kind":"shell","command":"fly deploy"}'`,
        result(t('v42 is live', 'v42 已上线')),
      ),
      [t('Slots', '插槽')]: call(
        'find_order',
        { customer: 'A-17' },
        'status="done" fold="full"',
        `<button slot="actions">${t('Retry', '重试')}</button>`,
        `<div slot="detail">${t('Order <b>204</b> ships on Monday.', '订单 <b>204</b> 周一发货。')}</div>`,
      ),
    }),
  },
  'tool-result': {
    inChinese: '调用返回的内容。可以嵌在调用里，也可以用 `for` 指明调用，放在同一根元素下的任何位置。',
    examples: inRoots({
      [t('Joined by id', '按 id 配对')]: lines(
        call('Bash', test, 'id="t1" fold="full"'),
        result(testsPassed(), 'for="t1"'),
      ),
      [t('Empty', '空结果')]: opened('Bash', { command: 'mkdir dist' }, ''),
      [t('Unmatched', '未匹配')]: result(t('Deployed to staging.', '已部署到预发布环境。'), 'for="gone"'),
    }),
  },
  'thinking-row': {
    inChinese: '一段推理，以 Markdown 书写。输出过程中保持展开。',
    examples: inRoots({
      [t('Finished', '已结束')]: thought('duration="2000"'),
      [t('Streaming', '输出中')]: thought('streaming'),
      [t('Withheld', '未公开')]: '<thinking-row withheld></thinking-row>',
    }),
  },
  'context-group': {
    inChinese: '把连续的读取和搜索合为一行，按种类计数，并有自己的状态。',
    examples: inRoots({
      [t('Gathering', '收集中')]: within('context-group', read('src/cart.js'), call('Grep', { pattern: 'tax' })),
      [t('With a failure', '含失败')]: within(
        'context-group',
        read('src/cart.js'),
        call('Read', { file_path: 'src/tax.js' }, '', result(t('File does not exist.', '文件不存在。'), 'error')),
      ),
      [t('Open', '展开')]: within('context-group fold="full"', read('src/cart.js')),
    }),
  },
  'subagent-activity': {
    inChinese: '子代理做了什么。把它嵌在启动该子代理的调用里。',
    examples: inRoots({ [t('Closed', '收起')]: agent(''), [t('Open', '展开')]: agent('fold="full"') }),
  },
  'turn-work': {
    inChinese: '一轮在回答之前所做的全部工作，归在一个标题下。在 `fold="line"` 时，已完成的一轮只显示这个标题。',
    examples: inRoots({
      [t('Finished', '已完成')]: within('turn-work duration="72000"', narration(), ...mixed().slice(0, 2)),
      [t('Working', '进行中')]: within('turn-work working', narration(), ...mixed()),
      [t('Closed', '收起')]: within('turn-work duration="72000" fold="line"', narration(), ...mixed().slice(0, 2)),
    }),
  },
  'computer-group': {
    inChinese: '浏览器或桌面上的连续操作合为一行，截图可逐张查看，并标出点击位置。',
    examples: inRoots({
      [t('Closed', '收起')]: within('computer-group', ...checkout()),
      [t('Open', '展开')]: within('computer-group fold="full"', ...checkout().slice(0, 2)),
    }),
  },
  'edit-group': {
    inChinese: '对同一文件的连续编辑合为一行，并给出改动的行数。',
    examples: inRoots({
      [t('Closed', '收起')]: within('edit-group', edited(), edited()),
      [t('Open', '展开')]: within('edit-group fold="full"', edited(), edited()),
    }),
  },
  'tool-group': {
    inChinese: '一组连续的操作，标题给出数量。',
    examples: inRoots({
      [t('With a header', '带标题')]: within('tool-group', ...mixed()),
      [t('Flat', '无标题')]: within('tool-group flat', mixed()[0]),
      [t('Closed', '收起')]: within('tool-group fold="line"', ...mixed().slice(0, 2)),
    }),
  },
  'transcript-message': {
    inChinese: '以 Markdown 书写的正文。来自 `system` 时是一条不显眼的通知。',
    examples: inRoots({
      [t('Each speaker', '各种发言者')]: lines(
        message(t('Why does the build fail?', '构建为什么失败？'), 'from="user"'),
        message(t('The **alias** in `vite.config.ts` moved.', '`vite.config.ts` 里的**别名**换了位置。')),
        message('', 'from="system" topic="interrupt"'),
        message(t('Overloaded', '服务过载'), 'from="system" topic="error"'),
      ),
      [t('Streaming', '输出中')]: message(t('An unclosed **bold span', '尚未闭合的 **粗体'), 'streaming'),
      [t('Stopped', '已停止')]: message(t('The alias moved to', '别名移到了'), 'stopped'),
      [t('Slots', '插槽')]: within(
        'transcript-message',
        `<b slot="header">${t('Shop assistant', '商店助手')}</b>`,
        t('All 25 tests pass.', '25 项测试全部通过。'),
        `<button slot="actions">${t('Helpful', '有帮助')}</button>`,
      ),
    }),
  },
  'diff-summary': {
    inChinese: '“修改了 N 个文件”：每个路径一行，展开可见差异。',
    examples: {
      [t('Open', '展开')]: within(
        'tool-transcript fold="full"',
        `<diff-summary files='[{"path":"src/cart.js","before":"price","after":"price * quantity"}]'></diff-summary>`,
      ),
    },
  },
  'tool-approval': {
    inChinese: '请读者允许、拒绝或回答它所在的调用，并显示该调用将要做什么。',
    examples: inRoots({
      [t('Pending', '待处理')]: call('Bash', remove, '', '<tool-approval rule="Bash(rm -r build)"></tool-approval>'),
      [t('Questions', '提问')]: call(
        'AskUserQuestion',
        { questions: [question()] },
        '',
        '<tool-approval></tool-approval>',
      ),
      [t('A form', '表单')]: asked(`fields='${JSON.stringify(bookingFields())}'`),
      [t('An address to open', '要打开的网址')]: asked('url="https://example.com/sign-in?next=booking"'),
      [t('An answered form', '已填写的表单')]: asked(
        `decision="allow" fields='${JSON.stringify(bookingFields())}' values='{"email": "ann@example.com", "seats": 2, "room": "large", "remind": true}'`,
        'status="done"',
      ),
      [t('Decided', '已决定')]: call(
        'Bash',
        remove,
        '',
        `<tool-approval decision="deny" reason="${t('Keep it.', '先留着。')}"></tool-approval>`,
      ),
    }),
  },
  'turn-actions': {
    inChinese: '一轮回答下方的操作行：复制、评价、重试、回退，以及在各个版本之间切换。',
    examples: inRoots({
      [t('Every action', '所有操作')]:
        '<turn-actions actions="copy rate retry rewind" position="2" count="2"></turn-actions>',
      [t('A failed request', '请求失败')]: '<turn-actions actions="retry" error="529 Overloaded"></turn-actions>',
    }),
  },
  'turn-summary': {
    inChinese: '一轮结束后的耗时、词元和费用。没有给出的数字不显示。',
    examples: inRoots({
      [t('Every figure', '所有数字')]:
        '<turn-summary duration="8400" input-tokens="5400" output-tokens="360" cost="0.0252"></turn-summary>',
    }),
  },
});

const views = (): Record<string, Entry> => ({
  'transcript-feed': {
    inChinese: '把 `Transcript` 画成其他标签，写入自己的 light DOM。',
    examples: { [t('From a URL', '来自 URL')]: sampleFeed() },
  },
  'transcript-toolbar': {
    inChinese: '所在根元素的详细程度、显示开关、搜索和“下一个失败”。',
    examples: {
      [t('In a root', '在根元素中')]: root('<transcript-toolbar></transcript-toolbar>', ...mixed().slice(0, 2)),
    },
  },
  ...Object.fromEntries([
    view('header', '说明这是哪一次运行：标题、状态、代理、模型、项目、分支和日期。'),
    view('outline', '每条提示词及其时间、调用、失败、更改的文件和待处理的请求。屏幕上的那一轮会被标出。'),
    view('changes', '以树形列出运行（含子代理）更改的每个文件。展开可按顺序查看差异，并跳到对应的调用。'),
    view('timeline', '把调用画在时间轴上，每个子代理一条泳道。长时间的空闲会缩短，可以缩放。'),
    view('plan', '代理当前的待办列表及其进度。'),
    view('usage', '来源给出的词元、费用和耗时：总计、按模型、按轮次，以及各类操作的调用。'),
  ]),
  'transcript-context': {
    inChinese: '模型的上下文用了多少：来源给出容量时显示比例，否则显示词元数。',
    examples: { [t('In a root', '在根元素中')]: root('<transcript-context></transcript-context>', contextFeed()) },
  },
  'transcript-composer': {
    inChinese: '用户输入的地方：文字和文件、命令和提及、发送和停止。代理工作时发送的消息会排队等候。',
    examples: {
      [t('An empty chat', '空对话')]: `<transcript-composer
  starters='["${t('Explain this project', '介绍这个项目')}", "${t('Run the tests', '运行测试')}"]'
  commands='[{"name": "review", "description": "${t('Review the changes', '审查更改')}"}]'
></transcript-composer>`,
      [t('While the agent works', '代理工作时')]: '<transcript-composer status="working"></transcript-composer>',
    },
  },
});

const payloads = (): Record<string, Entry> => ({
  'tool-markdown': {
    inChinese: '来源不可信的 GitHub 风格 Markdown。HTML 按文本显示，远程图片点击后才加载。',
    examples: {
      GFM: within(
        'tool-markdown',
        t(
          '| Item | Price |\n| --- | --- |\n| Mug | 4.50 |\n\n- [x] Counted\n- [ ] Shipped',
          '| 商品 | 价格 |\n| --- | --- |\n| 杯子 | 4.50 |\n\n- [x] 已清点\n- [ ] 已发货',
        ),
      ),
    },
  },
  'tool-code': {
    inChinese: '任意大小的高亮代码，带复制按钮。',
    examples: {
      [t('Numbered', '带行号')]: '<tool-code language="js" start-line="12">const total = sum(items);</tool-code>',
      [t('With a header', '带标题')]: '<tool-code language="js" header>const total = sum(items);</tool-code>',
    },
  },
  'tool-json': {
    inChinese: '任意值：同类记录的列表显示为可排序的表格，其他显示为可折叠的树。',
    examples: {
      [t('Records', '记录')]:
        `<tool-json value='[\n  {"order": 1042, "item": "Mug", "quantity": 3, "charged": 4.50},\n  {"order": 1057, "item": "Teapot", "quantity": 2, "charged": 18.00},\n  {"order": 1063, "item": "Spoon", "quantity": 12, "charged": 0.90}\n]'></tool-json>`,
      [t('A tree', '树')]:
        `<tool-json value='{"id": 12345678901234567891, "ship": {"zip": "01067", "gift": true}, "tags": ["late"]}'></tool-json>`,
    },
  },
  'tool-diff': {
    inChinese: '一个文件的改动，带语法高亮，并标出改动的词。',
    examples: Object.fromEntries(['unified', 'split', 'auto'].map((layout) => [`layout="${layout}"`, diff(layout)])),
  },
  'tool-terminal': {
    inChinese: '一条命令及其输出，大小不限。ANSI 颜色跟随主题。',
    examples: {
      [t('With stderr', '含错误输出')]:
        `<tool-terminal command="npm test" stderr="${t('1 warning', '1 条警告')}">${testsPassed()}</tool-terminal>`,
    },
  },
  'tool-status': {
    inChinese: '用图标和文字表示状态，供自定义渲染器使用。',
    examples: {
      [t('Every status', '所有状态')]: within(
        'div style="display: flex; flex-wrap: wrap; gap: 0.5rem 1rem"',
        ...STATUSES.map((status) => `<tool-status status="${status}"></tool-status>`),
      ),
    },
  },
});

/** The entries by tag, under their headings, in the reader's language. */
export const chapters = (): [heading: string, entries: Record<string, Entry>][] => [
  [t('Blocks', '内容块'), blocks()],
  [t('Views of a run', '运行视图'), views()],
  [t('Many runs', '多次运行'), sessions()],
  [t('Payloads', '载荷'), payloads()],
];
