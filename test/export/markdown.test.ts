import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { marked } from 'marked';
import { toHTML, toMarkdown } from '../../components/html/index.js';
import { Transcript } from '../../components/headless.js';
import { call, prompt, say } from '../support/events.js';
import { saved } from '../support/exports.js';
import { eventsOf, pushed, read } from '../support/model.js';
import { edit, ran } from '../support/runs.js';

const rendered = (...events) => marked.parse(toMarkdown(pushed(events)), { async: false });

describe('toMarkdown', () => {
  it('has the prompt, folded calls, diffs and the changed files', () => {
    const markdown = toMarkdown(pushed(eventsOf('fix-cart.stream.jsonl')));
    assert.match(markdown, /<details>\n<summary><b>Ran<\/b> <code>node test\.js<\/code> · failed<\/summary>/);
    assert.match(markdown, /```diff\n@@ -1,6 \+1,6 @@\n[^`]*\n\+ {2}const sum = .*quantity/);
    assert.match(
      markdown,
      /\*\*Modified 2 files\*\* · \+4 −1\n\n- `src\/cart.js` · \+1 −1\n- `CHANGELOG.md` · new · \+3\n$/,
    );
  });

  it('keeps the stars of a formula, and tells the place that a link to a file names', () => {
    assert.equal(
      rendered(say('$x^*$ and $y^*$ in [the sum](/shop/cart.js#L12)')),
      '<p>$x^*$ and $y^*$ in the sum (<code>/shop/cart.js:12</code>)</p>\n',
    );
  });

  it("has the start of a subagent's prompt in its closed summary, as a page has", () => {
    const run = new Transcript();
    ran(run, 'a', 'Agent', { description: 'Review', prompt: `Look <b>\nclosely. ${'more '.repeat(50)}` });
    assert.match(toMarkdown(run), /<summary>.*Review<br>Look &#60;b&#62; closely\. [more ]{70,90}…<\/summary>/);
    assert.match(toHTML(run, { fold: 'line' }), /<span dir="auto"[^>]*>Look &#60;b&#62; closely.*<\/summary>/);
  });

  it('numbers the lines of a whole file, and not those of a piece', () => {
    const run = new Transcript();
    ran(run, 'a', 'Write', { file_path: '/a', content: 'a\n' });
    ran(run, 'b', 'Edit', edit('/b'));
    assert.deepEqual(toMarkdown(run).match(/(?<=```diff\n)[^`]*/g), ['@@ -0,0 +1,1 @@\n+a\n', '-a\n+b\n']);
  });

  it('shows a prompt as it was typed', () => {
    assert.match(
      rendered(prompt('# x\n  pkg/__init__.py a*b*c C:\\work\\.cache `code`\n- <b>')),
      /<p># x<br>&nbsp;&nbsp;pkg\/__init__.py a\*b\*c C:\\work\\.cache <code>code<\/code><br>- &lt;b&gt;<\/p>/,
    );
  });

  it("keeps an answer's own Markdown", () => {
    const answer =
      '## Done\n\n**Bold**, `a_b` and [a link](https://example.org/).\n\n1. One\n2. Two\n\n| a | b |\n| --- | --: |\n| 1 | 2 |\n\n```js\nlet a;\n```\n';
    assert.equal(toMarkdown(pushed(say(answer))), answer);
  });

  it('closes a fence that an answer left open, and makes an image a link', () => {
    const html = rendered(say('![chart](https://example.org/a.png)\n\n```js\nlet a;'), prompt('Next'));
    assert.match(html, /<a href="https:\/\/example.org\/a.png">Image: chart<\/a>[^]*<\/pre>[^]*<p>Next<\/p>/);
  });

  it('ends for a citation that has no words before it', () => {
    const attachments = [{ type: 'source', url: 'https://example.org/', citedAt: [1] }];
    assert.match(toMarkdown(saved([{ kind: 'message', text: '\nWords', attachments }])), /Words/);
  });

  it('says first which lines were skipped', async () => {
    const markdown = toMarkdown(await read(`${JSON.stringify(prompt('Hi'))}\n{"cut`));
    assert.match(
      markdown,
      /^<details open>\n<summary><b>1 line was skipped<\/b><\/summary>\n\n- Line 2: It is cut off/,
    );
  });

  it('ends what still runs, and leaves the transcript alone', () => {
    const transcript = pushed(call('a'));
    assert.match(toMarkdown(transcript), /interrupted/);
    assert.equal(transcript.calls.get('a').status, 'running');
  });
});
