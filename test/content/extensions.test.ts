import { expect } from '@open-wc/testing';
import { allowLinks, allowMedia } from '../../components/content/allow-urls.js';
import { setHighlighter } from '../../components/content/highlight/set-highlighter.js';
import { registerFence } from '../../components/content/markdown/register-fence.js';
import { markdown, showing, stream, textsOf } from '../support/content.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { until } from '../support/feed.js';

const { warn } = console;
let undo;
let warnings;
beforeEach(() => {
  warnings = 0;
  console.warn = () => warnings++;
});
afterEach(() => {
  console.warn = warn;
  undo?.();
  setHighlighter(undefined);
});

const figure = (textContent) => Object.assign(document.createElement('figure'), { textContent });

describe('registerFence', () => {
  it('is asked once for each block, when it is complete', async () => {
    const asked = [];
    undo = registerFence('chart', (code) => (asked.push(code), figure(code)));
    const drawn = await stream('```Chart wide\na\n```\n\n- x\n  ```chart\n  b\n  ```\n- y\n\nEnd[^1]\n\n[^1]: z');
    expect([asked, textsOf(drawn, 'figure'), findAll(drawn, 'tool-code')]).to.eql([['a', 'b'], ['a', 'b'], []]);
  });

  it('reaches blocks that are drawn already, and can be undone', async () => {
    const drawn = await markdown('```chart\na\n```');
    undo = registerFence('chart', async (code) => figure(code));
    await until(() => find(drawn, 'figure'));
    undo();
    await until(() => find(drawn, 'tool-code') && !find(drawn, 'figure'));
  });

  it("puts the node where the page's styles reach it, for as long as its block is there", async () => {
    undo = registerFence('chart', figure);
    const page = await showing('<div><style>figure { color: red }</style><tool-markdown></tool-markdown></div>');
    const drawn = page.querySelector('tool-markdown');
    const shown = () => [...drawn.querySelectorAll('figure')].filter((each) => each.checkVisibility());
    drawn.textContent = '```chart\na\n```';
    await until(() => shown().length);
    const [first] = shown();
    expect(getComputedStyle(first).color).to.equal('rgb(255, 0, 0)');
    drawn.textContent = '```chart\na\n```\n\nMore';
    await until(() => shown()[0] === first && find(drawn, 'p'));
    drawn.content = 'Gone';
    await until(() => !first.isConnected);
  });

  it('leaves the code when the renderer throws, rejects or declines', async () => {
    undo = registerFence('chart', (code) => ({ b: () => Promise.reject(new Error('b')), c: () => undefined })[code]());
    const drawn = await markdown(['a', 'b', 'c'].map((code) => `\`\`\`chart\n${code}\n\`\`\`\n`).join(''));
    expect([textsOf(drawn, '.piece'), warnings]).to.eql([['a', 'b', 'c'], 2]);
  });
});

describe('setHighlighter', () => {
  const allRed = (code) => code.split('\n').map((content) => [{ content, color: 'rgb(255, 0, 0)' }]);
  const redIn = (root) =>
    findAll(root, '.piece span')
      .filter((span) => span.style.color)
      .map((span) => span.textContent);

  it('colours code and diffs that are drawn already', async () => {
    const code = await showing('<tool-code language="zig"></tool-code>', { content: 'a\nb' });
    const diff = await showing('<tool-diff path="a.zig" old-text="a" new-text="b"></tool-diff>');
    setHighlighter((text, language) => (language === 'zig' ? allRed(text) : undefined));
    await settle();
    expect([redIn(code), redIn(diff)]).to.eql([
      ['a', 'b'],
      ['a', 'b'],
    ]);
  });

  it('asks an asynchronous one once for each piece, and keeps colours while it waits', async () => {
    let asked = 0;
    setHighlighter(async (text) => (asked++, await settle(), allRed(text)));
    const code = await showing('<tool-code language="zig"></tool-code>', { content: 'line\n'.repeat(120) + 'a' });
    await until(() => redIn(code).length === 121);
    expect(asked).to.be.at.most(4);
    code.content += 'b';
    await code.updateComplete;
    expect(redIn(code)).to.have.length(121);
    await until(() => redIn(code).at(-1) === 'ab');
  });

  it('cannot change the text, and yields to the built-in one when it throws', async () => {
    setHighlighter(() => allRed('other'));
    const code = await showing('<tool-code language="js"></tool-code>', { content: 'const a' });
    expect(textsOf(code, '.piece')).to.eql(['const a']);
    setHighlighter(() => JSON.parse(''));
    await until(() => find(code, '.keyword'));
    expect(warnings).to.equal(1);
  });
});

describe('addresses that the app allows', () => {
  const hrefsIn = (root) => findAll(root, 'a').map(({ href }) => href);

  it('become links, but never a script or a data address', async () => {
    const drawn = await markdown(
      '[a](vscode://file/a) [b](/b) [c](JavaScript:alert(1)) [d](java&#9;script:1) [e](data:text/html,x)',
    );
    undo = allowLinks(() => true);
    await settle();
    expect(hrefsIn(drawn)).to.eql(['vscode://file/a', `${location.origin}/b`]);
    undo();
    await settle();
    expect(hrefsIn(drawn)).to.eql([]);
  });

  it('load with no click, while others still wait', async () => {
    const url = URL.createObjectURL(new Blob(['<svg xmlns="http://www.w3.org/2000/svg"/>'], { type: 'image/svg+xml' }));
    const drawn = await markdown(`![a](${url}) ![b](${location.origin}/b.png)`);
    expect(findAll(drawn, 'img')).to.eql([]);
    undo = allowMedia(({ protocol }) => protocol === 'blob:');
    await settle();
    expect(findAll(drawn, 'img').map(({ src }) => src)).to.eql([url]);
    expect(visibleText(drawn)).to.contain(`Load from ${location.host}`);
  });
});
