import { expect } from '@open-wc/testing';
import { placeOf } from '../../components/context/place.js';
import { registerLanguage } from '../../components/index.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { draw, rowText, until } from '../support/feed.js';

async function showing(markup, properties) {
  const element = Object.assign(await draw(markup), properties);
  await settle();
  return element;
}
const markdown = (content, streaming = false) =>
  showing('<transcript-message></transcript-message>', { content, streaming });

describe('Markdown', () => {
  it('reads as its author meant', async () => {
    const message = await markdown(
      'これは**「重要」**な点です\n\nArray<string> &amp; `&amp;` <img src=x onerror=alert(1)>',
    );
    expect(find(message, 'strong').textContent).to.equal('「重要」');
    expect(visibleText(message)).to.contain('Array<string> & &amp; <img src=x onerror=alert(1)>');
    expect(findAll(message, 'img')).to.have.length(0);
  });

  it('drops the spaces before a paragraph', async () => {
    expect(findAll(await markdown('One\n\n  two'), 'p').map((each) => each.textContent)).to.eql(['One', 'two']);
  });

  it('shows no escape code in prose, a notice or a row', async () => {
    const content = '\x1b[?2026h\x1b[2mCompacted\x1b[22m';
    for (const markup of [
      '<transcript-message from="user"></transcript-message>',
      '<transcript-message from="system" topic="command"></transcript-message>',
      '<thinking-row></thinking-row>',
    ]) {
      expect(visibleText(await showing(markup, { content })), markup).to.match(/^[^[]*Compacted$/);
    }
  });

  it('links only to http, https and mailto', async () => {
    const message = await markdown(
      '[a](javascript:alert(1)) [b](data:text/html,x) [c](/local) [d](https://example.com/) [e](mailto:a@example.com)',
    );
    expect(findAll(message, 'a').map(({ href, rel }) => [href, rel])).to.eql([
      ['https://example.com/', 'noopener noreferrer'],
      ['mailto:a@example.com', 'noopener noreferrer'],
    ]);
  });

  it('flashes no marker at any point of a stream, and ends as if it had come whole', async () => {
    const text =
      'Some **bold** and `code` and [a link](https://example.com).\n\n- one\n- two\n\n```js\nconst a = 1;\n```\n\nEnd';
    const message = await markdown('', true);
    for (let length = 1; length <= text.length; length++) {
      message.content = text.slice(0, length);
      await message.updateComplete;
      await Promise.resolve();
      expect(visibleText(message), message.content).not.to.match(/[*`[\]]|https/);
    }
    message.streaming = false;
    await settle();
    expect(visibleText(message)).to.equal(visibleText(await markdown(text)));
  });

  it('keeps finished blocks and their highlighting while more arrives, and at the end', async () => {
    const message = await markdown('First paragraph.\n\n```js\nconst a', true);
    const coloured = () => findAll(find(message, 'tool-code'), 'span').find((span) => span.textContent === 'const');
    await until(coloured);
    const words = find(message, 'p').firstChild;
    const range = new Range();
    range.setStart(words, 0);
    range.setEnd(words, 5);
    for (const change of [
      { content: `${message.content} = 1;\n` },
      { content: `${message.content} = 1;\n\`\`\`\n\nMore` },
      { streaming: false },
    ]) {
      Object.assign(message, change);
      await settle(0);
      expect([range.toString(), words.isConnected, Boolean(coloured())]).to.eql(['First', true, true]);
    }
  });

  it('gives the growing end of a long answer few siblings, and keeps every block in order', async () => {
    const lines = Array.from({ length: 300 }, (_, index) => `Paragraph ${index}.`);
    const message = await markdown(lines.join('\n\n'), true);
    const streamed = findAll(message, 'p');
    expect(streamed.map((each) => each.textContent)).to.eql(lines);
    expect(find(message, '.markdown').children.length).to.be.below(16);
    message.streaming = false;
    await settle();
    expect(findAll(message, 'p')).to.have.ordered.members(streamed);
    expect(visibleText(message)).to.equal(lines.join(' '));
  });
});

describe('terminal output', () => {
  it('colours by ANSI codes, collapses progress and drops other escapes', async () => {
    const content =
      '\x1b[31mred\x1b[0m \x1b[38;5;40mindexed\x1b[38;2;10;90;200m true\x1b[0m plain\n10%\r99%\n\x1b]0;title\x07\x1b[2Kend';
    const terminal = await showing('<tool-terminal></tool-terminal>', { content });
    expect(visibleText(find(terminal, '.text'))).to.equal('red indexed true plain 99% end');
    const colourOf = (word) =>
      getComputedStyle(findAll(terminal, '.text, .text *').findLast((each) => each.textContent.includes(word))).color;
    expect(new Set(['red', 'indexed', 'true', 'plain'].map(colourOf)).size).to.equal(4);
  });

  it('shows the last 5 lines while running, then the first 20 until opened', async () => {
    const content = Array.from({ length: 50 }, (_, index) => `L${index + 1}`).join('\n');
    const terminal = await showing('<tool-terminal streaming></tool-terminal>', { content });
    expect(visibleText(find(terminal, '.text'))).to.equal('L46 L47 L48 L49 L50');
    terminal.streaming = false;
    await settle();
    expect(visibleText(terminal)).to.contain('L20').and.contain('+30 lines').and.not.contain('L21');
    find(terminal, '.more').click();
    await until(() => visibleText(terminal).includes('L50'));
  });

  it('draws a single line of 5 MB in pieces, and its end can be reached', async () => {
    const terminal = await showing('<tool-terminal max-lines="0"></tool-terminal>', {
      content: `${'word '.repeat(2 ** 20)}THE-END`,
    });
    const box = find(terminal, '.text');
    expect(box.textContent.length).to.be.below(200_000);
    await until(() => ((box.scrollTop = box.scrollHeight), box.textContent.includes('THE-END')));
  });
});

describe('a diff', () => {
  it('past its size limit still shows both sides', async () => {
    const lines = (word) => Array.from({ length: 30_000 }, (_, index) => `${word} ${index}`).join('\n');
    const diff = await showing('<tool-diff></tool-diff>', { oldText: lines('old'), newText: lines('new') });
    expect([/old/g, /new/g].map((pattern) => placeOf(diff).searchable.findDrawn(pattern)[0].count)).to.eql([
      30_000, 30_000,
    ]);
  });
});

describe('languages', () => {
  const GROUP =
    '<context-group><tool-call name="Read" status="done"></tool-call><tool-call name="Read" status="done"></tool-call></context-group>';

  it('follow the nearest lang, also when it changes', async () => {
    const page = await draw(`<div lang="zh-CN">${GROUP}</div>`);
    expect(rowText(page.firstElementChild)).to.contain('已收集上下文 2 次读取');
    page.lang = 'en';
    await settle();
    expect(rowText(page.firstElementChild)).to.contain('Gathered context 2 reads');
  });

  it('can be added string by string, with their own plurals', async () => {
    const page = await draw(`<div lang="pl">${GROUP}</div>`);
    registerLanguage('pl', {
      countReads: { one: '{count} odczyt', few: '{count} odczyty', other: '{count} odczytów' },
    });
    await settle();
    expect(rowText(page.firstElementChild)).to.contain('Gathered context 2 odczyty');
  });
});
