import assert from 'node:assert/strict';
import { it } from 'node:test';
import { typedParts } from '../../components/text/typed-text.js';

const partsOf = (text) => typedParts(text).map(({ type, text }) => `${type}:${text}`);

it('gives no Markdown but code any meaning', () => {
  const text = '# x\n  pkg/__init__.py a*b*c C:\\work\\.cache &amp; - [a] it`s\n```js\nunclosed';
  assert.deepEqual(partsOf(text), [`text:${text}`]);
});

it('finds code and fences', () => {
  assert.deepEqual(partsOf('Run `a*b`:\n\n```sh\n  ls\n```\nthen'), [
    'text:Run ',
    'code:a*b',
    'text::',
    'fence:  ls',
    'text:then',
  ]);
});

it('ends a link before the sentence goes on', () => {
  const links = typedParts('(https://a.org/x_(y)), [b](https://b.org). https://c.org/a。然后https://d.org/wiki/中文');
  assert.deepEqual(
    links.filter(({ type }) => type === 'link').map(({ text }) => text),
    ['https://a.org/x_(y)', 'https://b.org', 'https://c.org/a', 'https://d.org/wiki/中文'],
  );
});
