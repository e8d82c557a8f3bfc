/** The page for your own logs, given files as people have them. */
import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { call } from '../support/events.js';
import { recording } from '../support/model.js';
import { zstdFrame } from '../support/zstd.js';
import { buildSite } from './built-site.js';

let site;
before(async () => (site = await buildSite('open.html')));

const file = (name, content) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

async function openFiles(files) {
  const opened = await site.open('open.html');
  await opened.page.locator('#files').setInputFiles(files);
  return opened;
}

describe('the log page', () => {
  it('opens compressed and UTF-16 files, and says which subagent has none', async () => {
    const child = recording('fix-cart.saved/subagents/agent-a2c5953971b5c3112.jsonl');
    const { page } = await openFiles([
      file('run.jsonl.gz', gzipSync(Buffer.from(`\uFEFF${recording('fix-cart.saved.jsonl')}`, 'utf16le'))),
      file('agent-a.jsonl.zst', zstdFrame(child)),
    ]);
    await page.locator('#position').getByText('calls from 2 files').waitFor();
    assert.deepEqual(await page.locator('#problems li').allInnerTexts(), [
      'run.jsonl.gz: The log of a subagent is missing, so its work is not shown (ac7359cc338a8b35d).',
    ]);
    await page.locator('transcript-toolbar').getByRole('searchbox').fill('log of this subagent');
    await page.locator('tool-call').getByText('The log of this subagent is missing').waitFor();
    await page.getByLabel('Language').selectOption('zh-CN');
    await page.getByText('缺少 1 个子代理的日志').waitFor();
  });

  it('counts every skipped line', async () => {
    const { page } = await openFiles(file('noisy.jsonl', JSON.stringify(call('a')) + '\noops'.repeat(2500)));
    await page.getByText('2,500 problems in noisy.jsonl').waitFor();
  });
});
