import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { toMarkdown } from '../../components/html/index.js';
import { leaveOut } from '../../components/queries/redaction/leave-out.js';
import { saved } from '../support/exports.js';

const answer = (text, rest = {}) => ({ kind: 'message', from: 'assistant', text, ...rest });
const tool = (input, rest = {}) => ({ kind: 'call', name: 'Tool', status: 'done', input, ...rest });

describe('shortening home folders', () => {
  const short = (items, cwd) => leaveOut(saved(items, { cwd }), { shortenHome: true });
  const raw = String.raw;

  for (const [text, expected, cwd] of [
    ['cd /home/dev && ls src/a', 'cd ~ && ls src/a'],
    ['It is in /Users/dev.', 'It is in ~.'],
    ['/Users/dev/.claude/projects/-Users-dev-shop/a.jsonl', '~/.claude/projects/~-shop/a.jsonl'],
    ['ls\n-home-dev-shop\n-home-dev', 'ls\n~-shop\n~', '/home/dev/shop'],
    ['/tmp/claude/-home-dev-shop/tasks', '/tmp/claude/~-shop/tasks'],
    [raw`projects\C--Users-dev-shop`, raw`projects\~-shop`],
    ['sessions/--Users-dev-shop--/a', 'sessions/~-shop--/a'],
    ['projects/Users-dev-shop', 'projects/~-shop', '/Users/dev/shop'],
    ['-Users-ada-king-shop', '~-shop', '/Users/ada.king/shop'],
    ['C--Users-Ada-King-shop', '~-shop', raw`C:\Users\Ada King\shop`],
    ['file:///Users/dev/a file:///C:/Users/dev/a file:///c%3A/Users/dev/a', 'file://~/a file:///~/a file:///~/a'],
    ['?at=%2FUsers%2Fdev%2Fa&b=C%3A%5CUsers%5Cdev%5Ca', '?at=~%2Fa&b=~%5Ca'],
    [raw`["\/home\/dev\/a","C:\\Users\\dev\\a","x\n/home/dev\ny"]`, raw`["~\/a","~\\a","x\n~\ny"]`],
    [raw`C:\\\\Users\\\\dev\\\\a c:\users\dev\a`, raw`~\\\\a ~\a`],
    [raw`C:\Users\Ada King\a and C:\Users\Ada King`, raw`~\a and ~`],
    [raw`C:\Users\ada king\AppData /Users/Ada\ King/a /Users/Ada%20King/a`, raw`~\AppData ~/a ~/a`],
    ['See /Users/ada king/a', 'See ~/a', '/Users/ada king'],
    ["/home/张伟/a /Users/José/a /home/иван /Users/o'neil/a '/home/dev'", "~/a ~/a ~ ~/a '~'"],
    [raw`/Users/Jos%C3%A9/a /home/\u5f20\u4f1f/a`, '~/a ~/a'],
    ['打开/home/dev目录', '打开~目录'],
    ['-/home/dev/a\ncc -I/home/dev/a \x1b[32m/home/dev/a', '-~/a\ncc -I~/a \x1b[32m~/a'],
    ['/mnt/c/Users/dev/a /c/Users/dev/a /var/home/dev/a /root/a', '~/a ~/a ~/a ~/a'],
    [raw`--- a/home/dev/a \\wsl$\Ubuntu\home\dev\a`, raw`--- a/~/a \\wsl$\Ubuntu\~\a`, '/home/dev'],
    ['/home/developer/a /home/dev-two/a', '~/a ~/a', '/home/dev'],
  ])
    it(JSON.stringify(text), () => assert.equal(short([answer(text)], cwd).items[0].text, expected));

  it('leaves what only looks like one', () => {
    const text =
      'src/home/index.ts https://example.org/home/news GET /users/42 --home-dir -home-dir .btn-home-link-x ${a}-home-b-c /Users/Shared/a /rooted smart-home-dev-kit';
    assert.equal(short([answer(text)], '/home/dev').items[0].text, text);
  });

  it('shortens keys, diffs and attached text, and loses no entry', () => {
    const patch = [{ oldStart: 1, newStart: 1, lines: ['-/home/dev/a', '-home-page-title'] }];
    const file = { type: 'media', mediaType: 'text/plain', data: Buffer.from('é /home/张伟/a').toString('base64') };
    const [call, message] = short([
      tool({ '/home/dev/a': 1, '/home/ada/a': 2 }, { result: { content: '', details: { patch } } }),
      answer('', { attachments: [file] }),
    ]).items;
    assert.deepEqual(call.input, { '~/a': 1, '~/a (2)': 2 });
    assert.deepEqual(call.result.details.patch[0].lines, ['-~/a', '-home-page-title']);
    assert.equal(Buffer.from(message.attachments[0].data, 'base64').toString(), 'é ~/a');
  });

  it('still shows paths relative to the working folder', () => {
    for (const cwd of ['/home/dev', '/home/dev/shop', raw`C:\Users\Ada King\shop`]) {
      const run = short([tool({ file_path: `${cwd}/a.js` }, { name: 'Read', result: { content: 'x' } })], cwd);
      assert.match(toMarkdown(run), /<code>a\.js<\/code>/);
    }
  });

  it('keeps each citation at the end of its passage', () => {
    const text = 'In /home/dev/a. Then /home/dev/b. End';
    const attachments = [{ type: 'source', url: 'https://example.org', citedAt: [15, 33] }];
    const [message] = short([answer(text, { attachments })]).items;
    assert.deepEqual(
      message.attachments[0].citedAt.map((at) => message.text.slice(0, at)),
      ['In ~/a.', 'In ~/a. Then ~/b.'],
    );
  });
});

describe('leaving out images', () => {
  const without = (...items) => leaveOut(saved(items), { omitImages: true });
  /** With no signature, so that only what is said of it shows it to be an image. */
  const BYTES = 'Zm9v/YmFy+'.repeat(30);
  const PNG = `iVBORw0KGgoAAAANSUhEUg${BYTES}`;

  for (const [name, shape] of Object.entries({
    MCP: { content: [{ type: 'image', data: BYTES, mimeType: 'image/png' }] },
    'an MCP resource': { resource: { blob: BYTES, uri: 'a://b', mimeType: 'image/jpeg' } },
    Anthropic: { type: 'image', source: { type: 'base64', media_type: 'image/png', data: BYTES } },
    'Claude Code': { type: 'image', file: { base64: BYTES, type: 'image/png' } },
    OpenAI: { type: 'input_image', image_url: `data:image/png;base64,${BYTES}` },
    "OpenAI's images": { data: [{ b64_json: BYTES }] },
    'a generated image': { type: 'image_generation_call', result: BYTES },
    Gemini: { inline_data: { mime_type: 'image/webp', data: BYTES } },
    Bedrock: { image: { format: 'png', source: { bytes: BYTES } } },
    Ollama: { images: [BYTES] },
    Jupyter: { data: { 'image/png': BYTES } },
    'bytes with no type': { anything: PNG },
  })) {
    it(`in the shape of ${name}, as data and as JSON text`, () => {
      const value = { before: 'Kept', shape, after: 'Kept' };
      const text = JSON.stringify(value);
      const spellings = [
        text,
        JSON.stringify(value, null, 2),
        JSON.stringify(text),
        text.replaceAll('/', '\\/'),
        text.replaceAll('"', "'"),
      ];
      for (const each of [value, ...spellings]) {
        const result = { content: each, details: { structuredContent: each } };
        const left = JSON.stringify(without(tool(each, { result }), { kind: 'data', label: 'x', value: each }));
        assert.deepEqual([left.includes('YmFy'), left.split('Kept').length - 1], [false, 8], left);
      }
    });
  }

  for (const [text, expected] of [
    [`![a](data:image/png;charset=utf-8;base64,${BYTES}) b`, '![a]([image left out]) b'],
    [`url("data:image/svg+xml,<svg a='b c'></svg>") b`, 'url("[image left out]") b'],
    ['src="data:image/svg+xml;utf8,%3Csvg%3E" b', 'src="[image left out]" b'],
    [`$ base64 a.png\n${PNG.replace(/.{76}/g, '$&\n')}\nDone`, '$ base64 a.png\n[image left out]\nDone'],
    ["ImageContent(type='image', data='AAAA')", "ImageContent(type='image', data='[image left out]')"],
    [`{"id": 12345678901234567890, "x": "${PNG}`, '{"id": 12345678901234567890, "x": "[image left out]'],
  ])
    it(`in ${JSON.stringify(expected)}`, () => assert.equal(without(answer(text)).items[0].text, expected));

  it('keeps the name of an attached image, and all that is no image', () => {
    const pdf = { type: 'media', kind: 'document', mediaType: 'application/pdf', data: BYTES };
    const picture = { type: 'media', kind: 'image', name: 'a.png' };
    const input = { image: 'nginx:1', data: BYTES, list: [{ type: 'image', alt: 'A cart' }, { data: 'rows' }] };
    const text = `${JSON.stringify(input)} \`data:image/png;base64,\${bytes}\``;
    const attachments = [{ ...picture, data: BYTES }, { ...picture, url: 'https://example.org/a' }, pdf];
    const [message, call] = without(answer(text, { attachments }), tool(input)).items;
    assert.deepEqual([message.text, message.attachments, call.input], [text, [picture, picture, pdf], input]);
  });
});

it("leaves out thinking, a subagent's too, and masks nothing", () => {
  const input = { steps: [{ kind: 'thinking' }], password: 'xK9m2Eb7Qw' };
  const items = [{ kind: 'thinking', text: 'Hm' }, tool(input, { items: [{ kind: 'thinking', id: 't', text: 'Hm' }] })];
  const run = leaveOut(saved(items), { omitThinking: true });
  assert.deepEqual(
    run.items.map((item) => [item.input, item.items]),
    [[input, []]],
  );
});
