/** Some work is passed over where it cannot change the outcome, because its first use is slow. */
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Words } from '../../components/language/words.js';
import { lex } from '../../components/queries/markdown/lex.js';

it('writes every number as Intl does', () => {
  for (const lang of ['en', 'en-US', 'en-GB', 'en-IN', 'en-u-nu-arab', 'zh', 'zh-CN', 'de'])
    for (const value of [0, 7, 999, 1000, 12_345, 1_234_567, Number.MAX_SAFE_INTEGER, 1e21, -1234, 0.12345, NaN])
      assert.equal(new Words(lang).number(value), new Intl.NumberFormat(lang).format(value), `${value} in ${lang}`);
});

it('finds quotes and underlined headings, also inside other blocks', () => {
  const typesIn = (source: string): string =>
    JSON.stringify(lex(source, { links: {}, sources: [] }))
      .match(/(?<="type":")(?:blockquote|heading)/g)
      ?.join(' ') ?? '';
  assert.equal(typesIn('Title\n===  \n\ntext'), 'heading');
  assert.equal(typesIn('   > Title\n   > --'), 'blockquote heading');
  assert.equal(typesIn('- > quoted'), 'blockquote');
  assert.equal(typesIn('a > b\nc -'), '');
});
