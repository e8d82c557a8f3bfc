import assert from 'node:assert/strict';
import { it } from 'node:test';
import { call, prompt, result, say, think } from '../support/events.js';
import { recording } from '../support/model.js';
import { networkQuiet } from '../support/network.js';
import { documentWith, openPage, serve } from '../support/page.js';

const feedOf = (events, root = '') => ({
  '/': documentWith(
    `<tool-transcript fold="full" ${root}><transcript-toolbar></transcript-toolbar><transcript-feed src="/run"></transcript-feed></tool-transcript>`,
  ),
  '/run': typeof events === 'string' ? events : JSON.stringify(events),
});

it('makes no request for remote media until it is clicked or allowed', async () => {
  const remote = await serve({ '/a.png': '', '/b.png': '', '/c.mp3': '' });
  const media = [
    { type: 'image', source: { type: 'url', url: `${remote.url}/b.png` } },
    { type: 'audio', url: `${remote.url}/c.mp3` },
  ];
  const events = [
    say(`![chart](${remote.url}/a.png) <img src="${remote.url}/raw.png">`),
    call('a', 'Tool'),
    result('a', media),
  ];
  const { page } = await openPage((await serve(feedOf(events))).url);
  const placeholders = page.getByRole('button', { name: new URL(remote.url).host });
  await placeholders.nth(2).waitFor();
  await networkQuiet(page);
  assert.deepEqual(remote.requests, []);
  await Promise.all([page.waitForResponse(/a\.png/), placeholders.first().click()]);
  assert.deepEqual(remote.requests, ['/a.png']);
  await Promise.all([
    page.waitForResponse(/b\.png/),
    page.locator('tool-transcript').evaluate((root) => (root.remoteMedia = true)),
  ]);
});

it('keeps markup in every field as text', async () => {
  const trap = '"><img class=trap src=/trap onerror=alert(1)><style>*{display:none}</style>';
  const input = {
    command: trap,
    file_path: trap,
    pattern: trap,
    url: `javascript:${trap}`,
    prompt: trap,
    plan: trap,
    content: trap,
    todos: [{ content: trap }],
    [trap]: trap,
  };
  const names = [trap, 'Bash', 'Write', 'Read', 'Grep', 'WebFetch', 'Agent', 'TodoWrite', 'ExitPlanMode'];
  const blocks = [
    { type: 'text', text: trap },
    { type: 'image', source: { media_type: trap, data: trap } },
    { type: 'search_result', source: `javascript:${trap}`, title: trap },
  ];
  const events = [
    prompt(trap),
    think(trap),
    ...names.flatMap((name) => [call(name + trap, name, input), result(name + trap, blocks)]),
    say(`\`\`\`${trap}\nx\n\`\`\`\n\nEnd`),
  ];
  const site = await serve(feedOf(events));
  const { page } = await openPage(site.url);
  await page.getByText('End', { exact: true }).waitFor();
  await networkQuiet(page);
  assert.equal(await page.locator('.trap, a[href^=javascript]').count(), 0);
  assert.ok(!site.requests.includes('/trap'));
});

it('works under a policy with no inline code, no eval and trusted types', async () => {
  const policy = "default-src 'self'; img-src data:; require-trusted-types-for 'script'";
  const site = await serve(feedOf(recording('fix-cart.stream.jsonl')), {
    headers: { 'content-security-policy': policy },
  });
  const { page, errors } = await openPage(site.url);
  await page.locator('tool-code span').getByText('import', { exact: true }).first().waitFor();
  await page.getByRole('button', { name: 'View', exact: true }).click();
  await page.getByRole('searchbox').fill('rounding case 24');
  await page.getByText(/^1 of \d/).waitFor();
  assert.deepEqual(errors, []);
});

it('decodes entities where only the trusted types of Lit are allowed', async () => {
  const site = await serve(feedOf([say('&copy; 2026 &#8212; &hearts;')]), {
    headers: { 'content-security-policy': "require-trusted-types-for 'script'; trusted-types lit-html" },
  });
  const { page, errors } = await openPage(site.url);
  await page.getByText('© 2026 — ♥').waitFor();
  assert.deepEqual(errors, []);
});
