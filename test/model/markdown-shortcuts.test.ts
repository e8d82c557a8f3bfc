import fc from 'fast-check';
import { Lexer, Marked } from 'marked';
import cjkFriendly from 'marked-cjk-friendly';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { lex } from '../../components/content/markdown/lex.js';
import { simpleSpans } from '../../components/content/markdown/simple-spans.js';
import { SEED } from '../support/model.js';

const shapeOf = (tokens) => tokens.map(({ type, raw, text, tokens }) => [type, raw, text, tokens && shapeOf(tokens)]);

const characters = [...'aZ7   .,:(!"&é漢。😀\t\u00a0'];
const words = fc.array(fc.constantFrom(...characters), { maxLength: 4 }).map((each) => each.join(''));
const markers = fc.constantFrom('`', '``', '*', '**', '***', '_', '~~', '\\', '\n', '[a](b)', 'www.a.b', 'a@b.c');
const lines = fc
  .array(
    fc.oneof(
      { weight: 4, arbitrary: words },
      { weight: 3, arbitrary: words.map((text) => `**a${text}**`) },
      { weight: 2, arbitrary: fc.tuple(words, fc.oneof(words, markers)).map((inside) => `\`${inside.join('')}\``) },
      { weight: 1, arbitrary: words.map((text) => `**${text}**`) },
      { weight: 1, arbitrary: markers },
    ),
    { maxLength: 6 },
  )
  .map((parts) => parts.join(''));

describe('the short way to read a line of Markdown', () => {
  for (const [name, extensions] of Object.entries({ 'plain rules': [], 'rules for CJK': [cjkFriendly()] })) {
    it(`gives what marked gives with ${name}, or declines`, () => {
      const options = new Marked(...extensions).defaults;
      let withSpans = 0;
      const agrees = (line) => {
        const tokens = simpleSpans(line);
        if (!tokens) return;
        if (tokens.some(({ type }) => type !== 'text')) withSpans++;
        assert.deepEqual(shapeOf(tokens), shapeOf(Lexer.lexInline(line, options)));
      };
      fc.assert(fc.property(lines, agrees), { seed: SEED, numRuns: 5000 });
      assert.ok(withSpans > 500, `only ${withSpans} lines took the short way`);
    });
  }
});

const starts = ['', '- ', '- ', '- ', '- ', '-  ', '* ', '1. ', '2) ', '  ', '  - ', '    ', '\t', '> ', '> - ', '# '];
const rests = ['', 'one', 'Two words', 'end  ', 'a\tb', '`code` x', '**bold** y', '[x] task', '---', '===', '```'];
const documents = fc
  .array(fc.tuple(fc.constantFrom(...starts), fc.constantFrom(...rests), fc.constantFrom('\n', '\n', '\n\n')), {
    maxLength: 5,
  })
  .chain((parts) => fc.constantFrom(parts.flat().join(''), parts.flat().join('').trimEnd()));

function outlineOf(tokens) {
  return tokens
    .filter(({ type }) => type !== 'space')
    .map(({ type, raw, text, ordered, loose, task, tokens, items = tokens ?? [] }) => [
      [type, raw, text, ordered, loose, task],
      outlineOf(items),
    ]);
}

describe('the short ways to read blocks of Markdown', () => {
  it('give what marked gives', () => {
    const agrees = (source) =>
      assert.deepEqual(outlineOf(lex(source, {}).map(({ token }) => token)), outlineOf(Lexer.lex(source)));
    fc.assert(fc.property(documents, agrees), { seed: SEED, numRuns: 5000 });
  });
});
