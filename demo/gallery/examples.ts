/** The markup of each element's examples, by tag and title. */
const lines = (...markup: string[]): string => markup.join('\n');
const indented = (markup: string): string => markup.replace(/^/gm, '  ');
const within = (opening: string, ...inside: string[]): string =>
  `<${opening}>\n${indented(lines(...inside))}\n</${opening.split(' ')[0]}>`;

const call = (name: string, input: object, attributes = '', ...inside: string[]): string => {
  const opening = `tool-call name="${name}"${attributes && ` ${attributes}`} input='${JSON.stringify(input)}'`;
  return inside.length ? within(opening, ...inside) : `<${opening}></tool-call>`;
};
const result = (text: string, attributes = ''): string =>
  text.includes('\n')
    ? within(`tool-result ${attributes}`.trim(), text)
    : `<${`tool-result ${attributes}`.trim()}>${text}</tool-result>`;
const opened = (name: string, input: object, text: string): string => call(name, input, 'fold="full"', result(text));

const STATUSES = ['streaming', 'awaiting', 'running', 'background', 'done', 'error', 'denied', 'interrupted'];
const test = { command: 'npm test' };
const read = (file: string): string => call('Read', { file_path: file }, '', result('export {};'));
const missing = call('Read', { file_path: 'src/tax.js' }, '', result('File does not exist.', 'error'));
const mixed = [
  read('src/cart.js'),
  call('Bash', test, '', result('Error: 1 test failed', 'error')),
  call('Bash', { command: 'npm run build' }),
];
const agent = (attributes: string): string =>
  call(
    'Agent',
    { description: 'Review rounding', prompt: 'Report any risk in src/money.js.' },
    '',
    within(`subagent-activity ${attributes}`.trim(), read('src/money.js')),
    result('No risk.'),
  );
const question = {
  question: 'Which currency?',
  options: [
    { label: 'EUR', description: 'Euro' },
    { label: 'USD', description: 'US dollar' },
  ],
};
const todos = [
  { content: 'Reproduce it', status: 'completed' },
  { content: 'Fix the total', status: 'in_progress' },
  { content: 'Add a test', status: 'pending' },
];

export const examples: Record<string, Record<string, string>> = {
  'tool-transcript': Object.fromEntries(
    ['line', 'header', 'full'].map((fold) => [
      `fold="${fold}"`,
      within(
        `tool-transcript fold="${fold}"`,
        '<thinking-row>**Checking** The total looks wrong.</thinking-row>',
        ...mixed.slice(0, 2),
      ),
    ]),
  ),
  'tool-call': {
    'Every status': lines(...STATUSES.map((status) => call('Bash', test, `status="${status}"`))),
    'Live output': call('Bash', test, 'output="✔ adds prices&#10;✔ counts quantity"'),
    Shell: opened('Bash', test, '✔ adds prices\n✔ counts quantity'),
    Edit: opened(
      'Edit',
      { file_path: 'src/cart.js', old_string: 'sum += price;', new_string: 'sum += price * quantity;' },
      'Updated.',
    ),
    Read: opened(
      'Read',
      { file_path: 'src/money.js' },
      '1→export const round = (amount) =>\n2→  Math.round(amount * 100) / 100;',
    ),
    Search: opened('Grep', { pattern: 'total' }, 'src/cart.js:3:export function total(items) {\ntest.js:9:total([])'),
    Web: opened('WebFetch', { url: 'https://example.com/rates' }, 'The standard rate is **23%**.'),
    'To-do list': opened('TodoWrite', { todos }, 'Updated.'),
    Plan: opened('ExitPlanMode', { plan: '## Fix the total\n1. Multiply by quantity\n2. Add a test' }, 'Approved.'),
    'Any other tool': opened('mcp__shop__find_order', { customer: 'A-17', limit: 1 }, '{"id": 204, "total": 13.5}'),
  },
  'tool-result': {
    'Joined by id': lines(call('Bash', test, 'id="t1" fold="full"'), result('25 passed', 'for="t1"')),
    Empty: opened('Bash', { command: 'mkdir dist' }, ''),
    Unmatched: result('Deployed to staging.', 'for="gone"'),
  },
  'thinking-row': {
    Finished: '<thinking-row duration="2000">**Finding the total** It adds up prices alone.</thinking-row>',
    Streaming: '<thinking-row streaming>**Finding the total** It adds up</thinking-row>',
    Withheld: '<thinking-row withheld></thinking-row>',
  },
  'context-group': {
    Gathering: within('context-group', read('src/cart.js'), call('Grep', { pattern: 'tax' })),
    'With a failure': within('context-group', read('src/cart.js'), missing),
    Open: within('context-group fold="full"', read('src/cart.js')),
  },
  'subagent-activity': { Closed: agent(''), Open: agent('fold="full"') },
  'tool-group': {
    'With a header': within('tool-group', ...mixed),
    Flat: within('tool-group flat', mixed[0]),
    Closed: within('tool-group fold="line"', ...mixed.slice(0, 2)),
  },
  'transcript-message': {
    'Each speaker': lines(
      '<transcript-message from="user">Why does the build fail?</transcript-message>',
      '<transcript-message>The **alias** in `vite.config.ts` moved.</transcript-message>',
      '<transcript-message from="system" topic="interrupt"></transcript-message>',
      '<transcript-message from="system" topic="error">Overloaded</transcript-message>',
    ),
    Streaming: '<transcript-message streaming>An unclosed **bold span</transcript-message>',
  },
  'diff-summary': {
    Open: within(
      'tool-transcript fold="full"',
      `<diff-summary files='[{"path":"src/cart.js","before":"price","after":"price * quantity"}]'></diff-summary>`,
    ),
  },
  'tool-approval': {
    Pending: call('Bash', { command: 'rm -r build' }, '', '<tool-approval rule="Bash(rm -r build)"></tool-approval>'),
    Questions: call('AskUserQuestion', { questions: [question] }, '', '<tool-approval></tool-approval>'),
    Decided: call(
      'Bash',
      { command: 'rm -r build' },
      '',
      '<tool-approval decision="deny" reason="Keep it."></tool-approval>',
    ),
  },
  'transcript-toolbar': {
    'In a root': within('tool-transcript', '<transcript-toolbar></transcript-toolbar>', ...mixed.slice(0, 2)),
  },
  'transcript-feed': { 'From a URL': '<transcript-feed src="recordings/interrupted.stream.jsonl"></transcript-feed>' },
  'turn-summary': {
    'Every figure':
      '<turn-summary duration="8400" input-tokens="5400" output-tokens="360" cost="0.0252"></turn-summary>',
  },
  'tool-markdown': {
    GFM: within(
      'tool-markdown',
      '| Item | Price |',
      '| --- | --- |',
      '| Mug | 4.50 |',
      '',
      '- [x] Counted',
      '- [ ] Shipped',
    ),
  },
  'tool-code': { Numbered: '<tool-code language="js" start-line="12">const total = sum(items);</tool-code>' },
  'tool-diff': {
    'Two texts': '<tool-diff path="cart.js" old-text="sum += price;" new-text="sum += price * quantity;"></tool-diff>',
  },
  'tool-terminal': { 'With stderr': '<tool-terminal command="npm test" stderr="1 warning">25 passed</tool-terminal>' },
  'tool-status': {
    'Every status': lines(...STATUSES.map((status) => `<tool-status status="${status}"></tool-status>`)),
  },
};
