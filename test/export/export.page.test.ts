import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { toHTML } from '../../components/html/index.js';
import { call } from '../support/events.js';
import { awkward } from '../support/exports.js';
import { eventsOf, pushed, RECORDINGS } from '../support/model.js';
import { openMarkup, root } from '../support/page.js';

describe('toHTML', () => {
  for (const [name, events] of [
    ...RECORDINGS.map((each) => [each, eventsOf(`${each}.stream.jsonl`)]),
    ['awkward text', awkward],
  ]) {
    it(`shows what the feed shows, for ${name}`, async () => {
      const transcript = pushed(events);
      const markup = toHTML(transcript, { fold: 'full' });
      const { page, errors } = await openMarkup(
        `<div id="static">${markup}</div><div id="fed"><tool-transcript fold="full"><transcript-feed></transcript-feed></tool-transcript></div>`,
        { viewport: { width: 1280, height: 16_000 } },
      );
      await page.locator('transcript-feed').evaluate((feed, saved) => {
        (feed.transcript = new ToolBlocks.Transcript()).push(JSON.parse(saved));
        feed.transcript.end();
      }, JSON.stringify(transcript));
      await page.locator('#fed tool-call').first().waitFor();
      const shown = async (id) => ({
        outline: await page.locator(id).ariaSnapshot(),
        results: await page.locator(`${id} tool-result`).evaluateAll((all) => all.map((each) => each.result)),
      });
      assert.deepEqual(await shown('#static'), await shown('#fed'));
      assert.deepEqual(errors, []);
    });
  }

  it('marks an unanswered call interrupted, and leaves the transcript alone', () => {
    const transcript = pushed(call('a'));
    assert.match(toHTML(transcript), /status="interrupted"/);
    assert.equal(transcript.calls.get('a').status, 'running');
  });

  it('still opens markup that the first release exported', async () => {
    const { page } = await openMarkup(readFileSync(join(root, 'test/fixtures/exported-v1.html'), 'utf8'));
    await page.getByRole('button', { name: /Modified 2 files/ }).waitFor();
    await page.locator('tool-call:state(done) tool-media img').first().waitFor();
    assert.equal(await page.locator('tool-call:state(error)').count(), 2);
  });
});
