import { expect } from '@open-wc/testing';
import { MarkdownReader } from '../../components/content/markdown/markdown-reader.js';
import { markdown, stream, textsOf } from '../support/content.js';
import { find, findAll } from '../support/dom.js';

const PIECES = [
  ...['word', ' ', '\n', '\n', '\n\n', '`', '``', '`code`', '\n```js\n', '\n```\n', '**', '*', '_', '~~', '!', '\\'],
  ...['- ', '1. ', '- [ ] ', '> ', '# ', '---', '| a | b |\n', '|---|---|\n', '|', '[l](https://example.com)'],
  ...['$$', '\\(', '\\)', '\\[', '\\]', 'x^2', 'C:\\a\\b', '&amp;'],
];

function* answers(count) {
  let seed = 20261225;
  const below = (limit) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
  while (count--) yield Array.from({ length: 3 + below(25) }, () => PIECES[below(PIECES.length)]).join('');
}

function sketchesOf(streamed, rest) {
  const reader = new MarkdownReader({ links: {}, sources: [] });
  for (const piece of streamed) {
    reader.append(piece);
    while (reader.step(true));
  }
  reader.append(rest);
  while (reader.step(false));
  return reader.sketches;
}

describe('streamed Markdown', () => {
  it('ends as the same text does when it comes whole', () => {
    for (const text of answers(400)) expect(sketchesOf(text, ''), JSON.stringify(text)).to.eql(sketchesOf([], text));
  });

  for (const [name, text, paragraphs] of [
    ['a backtick before a fence', 'Type `\n```\nls\n```', ['Type `']],
    ['a mark that the next block repeats', 'Done !\n\n    !\n\n', ['Done !']],
    ['a formula that never closes', 'Costs\n$$\n$$x', ['Costs\n$$\n$$x']],
    ['an indent after a definition', '[a]: https://example.com\n    Words\n', ['Words']],
  ]) {
    it(`keeps ${name}`, async () => {
      expect(textsOf(await stream(text), 'p')).to.eql(paragraphs);
    });
  }

  it('finds a definition inside a list', async () => {
    const message = await stream('- [a]: https://example.com/\n\nOne\n\nSee [a].');
    expect(findAll(message, 'a').map(({ href }) => href)).to.eql(['https://example.com/']);
  });

  it('gives code the same language and last lines either way', async () => {
    const text = 'Run\n\n```c\\+\\+\na\n\n```\n';
    for (const show of [stream, markdown]) {
      const { language, content } = find(await show(text), 'tool-code');
      expect([language, content]).to.eql(['c++', 'a\n']);
    }
  });
});
