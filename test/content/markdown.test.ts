import { expect } from '@open-wc/testing';
import { markdown, showing } from '../support/content.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { until } from '../support/feed.js';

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
