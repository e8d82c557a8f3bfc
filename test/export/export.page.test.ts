import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { toHTML } from '../../components/export/index.js';
import { call, prompt, result, say } from '../support/events.js';
import { eventsOf, pushed, RECORDINGS } from '../support/model.js';
import { openMarkup, openPage, root } from '../support/page.js';

const folder = mkdtempSync(join(tmpdir(), 'tool-blocks-export-'));
after(() => rmSync(folder, { recursive: true }));
const out = join(folder, 'out.html');
const log = (name) => join(root, 'demo/recordings', name);
const command = (args, input = '') =>
  spawnSync(process.execPath, [join(root, 'dist/cli/main.js'), ...args], { input, encoding: 'utf8', cwd: folder });

const awkward = [
  prompt('</script><!--<script>'),
  say('    indented code\n\n</transcript-message> &amp;'),
  call('"a"', 'Bash', { command: '</tool-call>' }),
  result('"a"', '\n  </tool-result>\r\n\ttabbed  '),
  call('b', 'Tool', 'not JSON'),
  call('never'),
];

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

describe('the command', () => {
  it('writes one file, with the subagents, that can be searched from disk', async () => {
    assert.equal(command([log('background.saved.jsonl'), '-o', out, '--theme', 'dark', '--fold', 'line']).stderr, '');
    const { page, errors } = await openPage(pathToFileURL(out).href);
    await page.getByRole('searchbox').fill('8 total');
    await page.locator('tool-terminal').getByText('8 total').waitFor();
    assert.deepEqual(errors, []);
  });

  it('writes a file that reads without JavaScript', async () => {
    command([log('fix-cart.stream.jsonl'), '-o', out]);
    const { page } = await openPage(pathToFileURL(out).href, { javaScriptEnabled: false });
    assert.ok(await page.getByText('String to replace not found').isVisible());
    assert.ok(await page.locator('tool-result img').isVisible());
    assert.match(await page.locator('[call-id=toolu_test_red]').ariaSnapshot(), /Bash node test\.js \(error\)/);
  });

  it('keeps closing tags as text, reads standard input and warns of a broken line', async () => {
    const { stderr, status } = command(
      ['-', '-o', out],
      `${awkward.map((event) => JSON.stringify(event)).join('\n')}\n{"cut`,
    );
    assert.deepEqual([status, stderr], [0, 'tool-blocks: standard input, line 7: It is cut off before its end.\n']);
    const { page, errors } = await openPage(pathToFileURL(out).href);
    await page.locator('transcript-message p').getByText('</script><!--<script>').waitFor();
    assert.deepEqual(errors, []);
  });

  it('gives a fragment, its help and its version', () => {
    assert.match(
      command([log('retry.stream.jsonl'), '--fragment']).stdout,
      /^<tool-transcript[^]*<\/tool-transcript>\n$/,
    );
    assert.match(command(['--help']).stdout, /secrets/);
    assert.match(command(['--version']).stdout, /^\d+\.\d+\.\d+\n$/);
  });

  it('refuses in one line, and overwrites nothing', () => {
    writeFileSync(join(folder, 'empty'), '');
    writeFileSync(join(folder, 'table'), 'a,b\n1,2\n');
    writeFileSync(out, 'Before');
    const causes = [
      [['missing'], /missing: no such file/],
      [['empty'], /is empty/],
      [['table'], /known format/],
      [['.'], /directory/],
      [[out], /both a log and the output/],
      [['empty', '--fold', 'x'], /fold level/],
      [['--loud'], /--loud/],
    ];
    for (const [args, cause] of causes) {
      const { status, stderr } = command([...args, '-o', out]);
      assert.deepEqual([status, stderr.trim().split('\n').length, readFileSync(out, 'utf8')], [1, 1, 'Before']);
      assert.match(stderr, cause);
    }
  });
});
