import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { toPage } from '../../components/html/to-page.js';
import { redact, toHTML, toMarkdown } from '../../components/index.js';
import { call, result } from '../support/events.js';
import { pushed, read } from '../support/model.js';

const [ID, NESTED] = ['12345678901234567891', '98765432109876543219'];

/** A log in which each text of 20 digits is a bare number. */
const logOf = (input, output = 'found') =>
  [call('a', 'mcp__chat__get', input), result('a', output)]
    .map((event) => JSON.stringify(event).replace(/"(\d{20})"/g, '$1'))
    .join('\n');

const LOG = logOf({ id: ID, thread: { replies: [NESTED] } });
const numbersIn = (text) => [...new Set(text.match(/≈?\d{20}/g))].sort();

describe('a number with more digits than JavaScript keeps', () => {
  it('is written whole in Markdown and in markup', async () => {
    const run = await read(LOG);
    for (const text of [toMarkdown(run), toHTML(run)]) assert.deepEqual(numbersIn(text), [ID, NESTED]);
  });

  it('outlasts saving, masking and an exported page', async () => {
    const run = await read(LOG);
    const page = await toPage(run, { script: '', styles: [] });
    const masked = redact(run, { shortenHome: true, omitImages: true }).transcript;
    const [, inPage] = /<script [^>]*json[^>]*>(.*?)<\/script>/s.exec(page);
    for (const saved of [JSON.stringify(run), JSON.stringify(masked), inPage])
      assert.deepEqual(numbersIn(toHTML(pushed(JSON.parse(saved)))), [ID, NESTED]);
  });

  it('leaves no trace if it is a secret', async () => {
    const { transcript } = redact(await read(logOf({ password: ID }, `Signed in with ${ID}`)));
    assert.deepEqual(numbersIn(JSON.stringify(transcript)), []);
  });

  it('is marked as rounded if it came already parsed', () => {
    assert.match(toMarkdown(pushed(JSON.parse(LOG.split('\n')[0]))), /Get.*id ≈12345678901234567000/);
  });

  it('takes no digits from a saved file that spell something else', async () => {
    for (const digits of ['7', `${ID},"admin":true`, ` ${ID}`]) {
      const saved = JSON.stringify(await read(LOG)).replace(`"${ID}"`, JSON.stringify(digits));
      assert.match(toMarkdown(pushed(JSON.parse(saved))), /id: `≈12345678901234567000`/);
    }
  });
});
