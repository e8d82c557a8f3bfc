import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { marked } from 'marked';
import { toHTML, toMarkdown } from '../../components/html/index.js';
import { toPage } from '../../components/html/to-page.js';
import { runFilledWith } from '../support/exports.js';
import { SEED } from '../support/model.js';

const PIECES = [
  ...['`', '``', '```', '````', '~~~', '\n', '\n\n', '\r', '\u2028', ' ', '    ', '\t', '\\', '|', '"', '!', '&', 'a'],
  ...['> ', '- ', '1. ', '- [ ] ', '# ', '**', '_', '[', ']', '(', ')', '<', '<!--', '&#60;', '&#x202e;', '\u202e'],
  ...['<img src=x>', '</details>', '</summary>', '</code>', '</script>', '<script>', '" onclick="x', '<br>', '$$'],
  ...['![a](https://example.org/a.png)', '[a](javascript:x)', '![a]', '\n[a]: https://example.org/a.png\n', '[^1]'],
  ...['https://example.org/', 'www.example.org/', '\n| a | b |\n| - | - |\n| ', '\n```mermaid\n', '\n===\n'],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 }).map((some) => some.join(''));
const holdsFor = (check, numRuns) =>
  fc.assert(fc.asyncProperty(hostile, check), { ...SEED, numRuns, examples: PIECES.map((piece): [string] => [piece]) });

const OUR_TAGS =
  /^(?:a|b|bdi|blockquote|br|code|del|details|div|d[ldt]|em|h\d|hr|input|ins|li|ol|p|pre|small|span|strong|summary|sup|svg|path|circle|rect|line|polyline|t(?:able|head|body|[rhd])|time|ul|(?:tool|transcript|thinking|subagent|diff|turn|edit)-\w+)$/;

function assertInert(html) {
  const open = [];
  for (const [tag, closes, name = ''] of html.matchAll(/<(\/?)([\w-]*)[^<>]*>?/g)) {
    assert.match(name, OUR_TAGS, tag);
    assert.doesNotMatch(tag.replace(/="[^"]*"/g, ''), / (?:on\w+|src|style)\b|"/, tag);
    assert.doesNotMatch(tag, / href="(?!https?:|mailto:)|language-mermaid/);
    if (closes) assert.equal(name, open.pop());
    else if (!['br', 'hr', 'input'].includes(name)) open.push(name);
  }
  assert.deepEqual(open, []);
}

describe('text from a transcript', () => {
  it('cannot close a fence or a tag, or load an image, in Markdown', () =>
    holdsFor(async (text) => {
      const markdown = toMarkdown(runFilledWith(text));
      const html = await marked.parse(markdown);
      assertInert(html);
      assert.match(html, /<p>The end<\/p>/);
      assert.doesNotMatch(markdown, /\u202e/);
    }, 150));

  it('stays text in a fragment', () => holdsFor(async (text) => assertInert(toHTML(runFilledWith(text))), 150));

  it('stays text in a page, and in the data that the page holds', () =>
    holdsFor(async (text) => {
      const page = await toPage(runFilledWith(text), { script: '', styles: [], title: text });
      const [, data = ''] = /<script id="saved"[^>]*>([^<]*)<\/script>/.exec(page) ?? [];
      assert.equal(JSON.parse(data).items[1].text, text);
      const shown = page.slice(page.indexOf('<div id="static"'), page.indexOf('</main>'));
      assertInert(shown);
      assert.doesNotMatch(shown, /\u202e/);
      assert.match(page, /<title>[^<]*<\/title>/);
    }, 150));
});
