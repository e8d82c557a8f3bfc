/** `tool-blocks serve`, and its page. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { get } from 'node:http';
import { describe, it } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { WebSocket } from 'ws';
import { SAMPLES } from '../../components/viewer/samples.js';
import { violationsOn } from '../support/axe.js';
import { recording } from '../support/model.js';
import { copyAll, openPage } from '../support/page.js';
import { emptyHome } from '../support/served-home.js';

const logOf = (session) => `.claude/projects/-shop/${session}.jsonl`;
const LOG = logOf('one');
const sqlite = process.getBuiltinModule('node:sqlite');

function record(type, uuid, content, sessionId = 'one') {
  const message = { role: type, content, ...(type === 'assistant' && { id: `m-${uuid}` }) };
  return `${JSON.stringify({ type, uuid, sessionId, cwd: '/work/shop', message })}\n`;
}
const prompt = (text, session?) => record('user', `u-${text}`, text, session);
const answer = (text, session?) => record('assistant', `a-${text}`, [{ type: 'text', text }], session);
const call = (id) =>
  record('assistant', `c-${id}`, [{ type: 'tool_use', id, name: 'Bash', input: { command: 'sleep 9' } }]);
const result = (id) => record('user', `r-${id}`, [{ type: 'tool_result', tool_use_id: id, content: 'ok' }]);

const listed = (page, title) => page.locator('session-list [part=session]').filter({ hasText: title });
const inRun = (page, text) => page.locator('transcript-feed').getByText(text, { exact: true });
const messagesOn = (page) =>
  page
    .locator('transcript-feed')
    .evaluate(({ transcript }) => transcript.items.filter(({ kind }) => kind === 'message').map(({ text }) => text));
const statusIs = (page, id, status) =>
  page.waitForFunction(
    ([id, status]) => document.querySelector('transcript-feed')?.transcript?.calls.get(id)?.status === status,
    [id, status],
  );

async function openServed(home, title?, options?) {
  const server = await home.serve();
  const opened = await openPage(undefined, { reducedMotion: 'reduce', ...options });
  const frames = [];
  opened.page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => frames.push(payload)));
  await opened.page.goto(server.url);
  if (title) {
    await listed(opened.page, title).click();
    await opened.page.locator('transcript-feed transcript-message').first().waitFor();
  }
  return { ...opened, ...server, frames };
}

async function following(log = prompt('Start') + answer('First'), options?) {
  const home = emptyHome();
  home.write(LOG, log);
  return { home, ...(await openServed(home, 'Start', options)) };
}

describe('finding', () => {
  it('says where it looked, offers the recordings, and lists the first session that comes', async () => {
    const home = emptyHome();
    const { page, errors, url } = await openServed(home);
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.getByRole('heading', { name: 'No sessions found' }).waitFor();
    await page.getByText(home.path('.codex/sessions')).waitFor();
    assert.deepEqual(await violationsOn(page), []);
    await page.getByRole('button', { name: 'Try a sample of Codex' }).click();
    await page.locator('transcript-feed turn-work').first().waitFor();
    assert.deepEqual(readdirSync(home.folder), []);
    home.write(LOG, prompt('Hello there'));
    await listed(page, 'Hello there').waitFor();
    assert.deepEqual(
      requests.filter((each) => !each.startsWith(url)),
      [],
    );
    assert.deepEqual(errors, []);
  });

  it('names a damaged file, and lists the others', async () => {
    const home = emptyHome();
    home.write(LOG, prompt('Start'));
    home.write('.codex/sessions/2026/01/01/rollout-broken.jsonl.zst', 'not compressed');
    const { page } = await openServed(home, 'Start');
    await page.getByText('rollout-broken.jsonl.zst').waitFor();
    home.append(LOG, 'oops\n');
    await page.getByText('2 files have problems').waitFor();
  });

  it('fills the window, and gives the open run to select-all', async () => {
    const { page } = await following();
    await inRun(page, 'First').waitFor();
    assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
    assert.match(await copyAll(page), /\nFirst/);
  });

  it('keeps the session in the address, goes back, and compares two', async () => {
    const { home, page, errors } = await following();
    home.write(logOf('two'), prompt('Other', 'two') + answer('Second', 'two'));
    await listed(page, 'Other').click();
    await inRun(page, 'Second').waitFor();
    await page.reload();
    await inRun(page, 'Second').waitFor();
    assert.equal(await page.title(), 'Other');
    await page.goBack();
    await inRun(page, 'First').waitFor();
    await page.getByRole('button', { name: 'Compare' }).click();
    for (const title of ['Start', 'Other']) await listed(page, title).click();
    await page.locator('transcript-compare').getByText('Other').first().waitFor();
    assert.deepEqual(await violationsOn(page), []);
    assert.deepEqual(errors, []);
  });

  it('has the sessions in a drawer at 320 px', async () => {
    const { page } = await following(undefined, { viewport: { width: 320, height: 640 } });
    assert.ok(await listed(page, 'Start').isHidden());
    await page.getByRole('button', { name: 'Sessions' }).press('Enter');
    await listed(page, 'Start').waitFor();
    assert.deepEqual(await violationsOn(page), []);
    await page.keyboard.press('Escape');
    await listed(page, 'Start').waitFor({ state: 'hidden' });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  });

  it('saves the open run as a page, without the key', async () => {
    const { page, url } = await following();
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Save as HTML' }).click(),
    ]);
    const kept = readFileSync(await download.path(), 'utf8') + (await page.evaluate('JSON.stringify(localStorage)'));
    assert.equal(download.suggestedFilename(), 'one.html');
    assert.ok(kept.includes('First') && !kept.includes(new URL(url).pathname.slice(1, -1)));
  });
});

describe('following', () => {
  it('sends only the new bytes, and waits for the end of half a character', async () => {
    const { home, page, frames, errors } = await following();
    const bytesSent = () => Buffer.concat(frames.filter(Buffer.isBuffer));
    frames.length = 0;
    const added = Buffer.from(answer('第二') + answer('Unended').trimEnd());
    const cut = added.indexOf('第') + 1;
    home.append(LOG, added.subarray(0, cut));
    while (bytesSent().length < cut) await pause(20);
    assert.equal(await page.locator('#problems').innerText(), '');
    home.append(LOG, added.subarray(cut));
    await inRun(page, 'Unended').waitFor();
    assert.deepEqual(bytesSent(), added);
    home.append(LOG, `\noops\n`);
    await page.getByText('one.jsonl, line 5: It is not valid JSON.').waitFor();
    assert.deepEqual(await messagesOn(page), ['Start', 'First', '第二', 'Unended']);
    assert.deepEqual(errors, []);
  });

  it('loses and doubles nothing when the file is replaced, truncated, compressed and deleted', async () => {
    const { home, page } = await following();
    let text = prompt('Start') + answer('First');
    home.write('next', (text += answer('Replaced')));
    renameSync(home.path('next'), home.path(LOG));
    await inRun(page, 'Replaced').waitFor();
    home.write(LOG, prompt('Start') + answer('Cut'));
    await inRun(page, 'Cut').waitFor();
    home.write(`${LOG}.gz`, gzipSync(text + answer('Cut') + answer('Packed')));
    rmSync(home.path(LOG));
    await inRun(page, 'Packed').waitFor();
    assert.equal(await page.locator('#problems').innerText(), '');
    rmSync(home.path(`${LOG}.gz`));
    await page.getByText('The log of this session was deleted.').waitFor();
    assert.deepEqual(await messagesOn(page), ['Start', 'First', 'Replaced', 'Cut', 'Packed']);
  });

  it('follows a session of Gemini CLI that is rewritten whole', async () => {
    const home = emptyHome();
    const messages = [{ id: 'a', type: 'user', content: 'Start' }];
    const chat = { sessionId: 'g', projectHash: 'p', startTime: '2026-01-01T00:00:00Z', messages };
    const write = () => home.write('.gemini/tmp/p/chats/session-g.json', JSON.stringify(chat, null, 2));
    write();
    const { page } = await openServed(home, 'Start');
    for (const content of ['One', 'Two']) {
      messages.push({ id: content, type: 'gemini', content });
      write();
      await inRun(page, content).waitFor();
    }
    assert.deepEqual(await messagesOn(page), ['Start', 'One', 'Two']);
    assert.equal(await page.locator('#problems').innerText(), '');
  });

  it("follows a session in opencode's store", { skip: !sqlite && 'This Node has no node:sqlite.' }, async (test) => {
    const home = emptyHome();
    const name = '.local/share/opencode/opencode.db';
    home.write(name, '');
    const store = new sqlite.DatabaseSync(home.path(name));
    test.after(() => store.close());
    const now = Date.now();
    store.exec(`PRAGMA journal_mode = WAL;
      CREATE TABLE session (id, parent_id, title, directory, time_created, time_updated);
      CREATE TABLE message (id, session_id, time_created, data);
      CREATE TABLE part (id, message_id, session_id, data);
      INSERT INTO session VALUES ('ses_a', NULL, 'Start', '/work/shop', ${now}, ${now});`);
    const say = (n, role, text) =>
      store.exec(`BEGIN;
        INSERT INTO message VALUES ('msg_${n}', 'ses_a', ${now + n}, '{"role":"${role}","time":{"created":${now + n}}}');
        INSERT INTO part VALUES ('prt_${n}', 'msg_${n}', 'ses_a', '{"type":"text","text":"${text}"}'); COMMIT`);
    say(1, 'user', 'Start');
    const { page } = await openServed(home, 'Start');
    say(2, 'assistant', 'One');
    await inRun(page, 'One').waitFor();
    store.exec(`UPDATE part SET data = '{"type":"text","text":"One more"}' WHERE id = 'prt_2'`);
    await inRun(page, 'One more').waitFor();
    assert.deepEqual(await messagesOn(page), ['Start', 'One more']);
  });

  it("takes in a subagent's file that comes later, and says so while one is missing", async () => {
    const home = emptyHome();
    const [log, ...subagents] = SAMPLES.claude.paths;
    const { sessionId } = JSON.parse(/.*"sessionId".*/.exec(recording(log))[0]);
    home.write(logOf(sessionId), recording(log));
    utimesSync(home.path(logOf(sessionId)), 1e9, 1e9);
    const { page } = await openServed(home, 'The cart total');
    await page.getByText('The logs of 2 subagents are missing').waitFor();
    for (const path of subagents)
      home.write(path.replace('fix-cart.saved', `.claude/projects/-shop/${sessionId}`), recording(path));
    await page.waitForFunction(() => document.querySelector('transcript-feed').transcript.calls.size === 17);
    await page.locator('#problems li').waitFor({ state: 'detached' });
    assert.equal(await page.locator('session-list [part=session]').count(), 1);
  });

  it('keeps a call running while the log is fresh, and stops it after a long silence', async () => {
    const home = emptyHome();
    home.write(LOG, prompt('Start') + call('slow'));
    const { page } = await openPage();
    await page.clock.install();
    await page.goto((await home.serve()).url);
    await listed(page, 'Start').click();
    await statusIs(page, 'slow', 'running');
    await page.clock.fastForward('11:00');
    await statusIs(page, 'slow', 'unanswered');
  });

  it('shows an old log as stopped, with its cut line, until more comes', async () => {
    const home = emptyHome();
    home.write(LOG, prompt('Start') + call('slow') + result('slow').slice(0, 30));
    utimesSync(home.path(LOG), 1e9, 1e9);
    const { page } = await openServed(home, 'Start');
    await statusIs(page, 'slow', 'unanswered');
    assert.match(await page.locator('#problems').innerText(), /^one\.jsonl: /);
    home.append(LOG, result('slow').slice(30) + call('next'));
    await statusIs(page, 'slow', 'done');
    await statusIs(page, 'next', 'running');
    assert.equal(await page.locator('#problems').innerText(), '');
  });

  it('keeps the run when the server stops, and marks what is new under the next one', async () => {
    const { home, page, url, stop } = await following();
    await stop();
    await page.getByText('The server has stopped').waitFor();
    assert.deepEqual(await messagesOn(page), ['Start', 'First']);
    home.append(LOG, prompt('Later') + answer('Second'));
    const next = await home.serve(['--no-open', '--port', new URL(url).port]);
    await page.goto(page.url().replace(url, next.url));
    await page.locator('[data-new="New since your last visit"]').getByText('Later').waitFor();
    assert.deepEqual(await messagesOn(page), ['Start', 'First', 'Later', 'Second']);
    await page.reload();
    await inRun(page, 'Second').waitFor();
    assert.equal(await page.locator('[data-new]').count(), 0);
  });

  it('goes on under the next server once another tab has its address, and can go back', async () => {
    const { home, page, url, stop } = await following();
    home.write(logOf('two'), prompt('Other', 'two') + answer('Second', 'two'));
    await listed(page, 'Other').click();
    await inRun(page, 'Second').waitFor();
    await stop();
    await page.getByText('The server has stopped').waitFor();
    home.append(logOf('two'), answer('Meanwhile', 'two'));
    const next = await home.serve(['--no-open', '--port', new URL(url).port]);
    const [tab] = await Promise.all([page.waitForEvent('popup'), page.evaluate((to) => void open(to), next.url)]);
    await listed(tab, 'Other').waitFor();
    await tab.close();
    await inRun(page, 'Meanwhile').waitFor();
    home.append(logOf('two'), answer('After', 'two'));
    await inRun(page, 'After').waitFor();
    assert.deepEqual(await messagesOn(page), ['Other', 'Second', 'Meanwhile', 'After']);
    assert.equal(await page.locator('#problems').innerText(), '');
    await page.evaluate('history.back()');
    await inRun(page, 'First').waitFor();
    assert.ok(page.url().startsWith(next.url));
  });

  it('stays at the end of a live run, also after a reload', async () => {
    const turns = (from) => Array.from({ length: 30 }, (_, n) => prompt(`Ask ${from + n}`) + answer(`Say ${from + n}`));
    const { home, page } = await following(prompt('Start') + turns(0).join(''));
    await page.waitForURL(/#at=/);
    await page.reload();
    await inRun(page, 'Say 29').waitFor();
    home.append(LOG, turns(30).join(''));
    const last = await inRun(page, 'Say 59').elementHandle();
    await page.waitForFunction((text) => text.getBoundingClientRect().bottom < innerHeight, last);
  });

  it('follows in more tabs than a browser has connections', async () => {
    const { home, page } = await following();
    const tabs = [page];
    while (tabs.length < 7) {
      const [tab] = await Promise.all([page.waitForEvent('popup'), page.evaluate('void open(location.href)')]);
      tabs.push(tab);
      await inRun(tab, 'First').waitFor();
    }
    home.append(LOG, answer('Everywhere'));
    for (const tab of tabs) await inRun(tab, 'Everywhere').waitFor();
    for (const tab of tabs.slice(1)) await tab.close();
  });
});

describe('searching', () => {
  it('shows only the hits of the last query, and opens at the match', async () => {
    const home = emptyHome();
    const turns = (from) => Array.from({ length: 40 }, (_, n) => prompt(`Ask ${from + n}`) + answer(`Say ${from + n}`));
    home.write(LOG, [...turns(0), prompt('Where?'), answer('The heron is here'), ...turns(40)].join(''));
    home.write(logOf('two'), prompt('A walrus', 'two'));
    const { page } = await openServed(home);
    const box = page.getByRole('searchbox', { name: 'Search all sessions' });
    await box.fill('walrus');
    await page.locator('session-list mark').getByText('walrus').waitFor();
    await box.fill('heron');
    await page.getByText('Found in 1 session').waitFor();
    assert.equal(await listed(page, 'walrus').count(), 0);
    await page.locator('session-list [part=match]').click();
    const match = await inRun(page, 'The heron is here').elementHandle();
    await page.waitForFunction((text) => Math.abs(text.getBoundingClientRect().top / innerHeight - 0.5) < 0.3, match);
    await box.fill('sessionId');
    await page.getByText('No session shows this text.').waitFor();
  });

  it('opens at a match far down the output of a call, and marks it', async () => {
    const home = emptyHome();
    const content = Array.from({ length: 400 }, (_, n) => (n === 250 ? 'A heron' : `line ${n}`)).join('\n');
    const output = record('user', 'r', [{ type: 'tool_result', tool_use_id: 'long', content }]);
    home.write(LOG, prompt('Start') + call('long') + output + answer('Done'));
    const { page } = await openServed(home);
    await page.getByRole('searchbox', { name: 'Search all sessions' }).fill('heron');
    await page.locator('session-list [part=match]').click();
    await page.waitForFunction(() => {
      const [range] = CSS.highlights.get('tb-match') ?? [];
      const { top = -1 } = (range as Range)?.getBoundingClientRect() ?? {};
      return String(range) === 'heron' && top > 0 && top < innerHeight;
    });
  });
});

describe('the command', () => {
  const statusOf = async (url, headers = {}) => (await once(get(url, { headers }), 'response'))[0].resume().statusCode;

  it('gives nothing without the key, to a foreign host or origin, or for a path', async () => {
    const home = emptyHome();
    home.write(LOG, prompt('Start'));
    const { url } = await home.serve();
    const { origin } = new URL(url);
    assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
    assert.match((await fetch(url)).headers.get('content-security-policy'), /^default-src 'none'(?!.*unsafe)/);
    assert.equal(await statusOf(`${origin}/viewer.js`), 403);
    assert.equal(await statusOf(url, { host: 'other.test' }), 403);
    assert.equal(await statusOf(`${url}recordings/..%2F..%2Fpackage.json`), 404);
    for (const [address, headers] of [
      [`${origin}/wrong/sessions`, {}],
      [`${url}sessions`, { origin: 'http://other.test' }],
      [`${url}sessions`, { host: 'other.test' }],
    ] as const)
      await assert.rejects(once(new WebSocket(address, { headers }), 'open'), /403/);
    const byPath = new WebSocket(`${url}follow?id=${encodeURIComponent(home.path(LOG))}`);
    assert.equal(JSON.parse((await once(byPath, 'message'))[0]).isGone, true);
    byPath.close();
  });

  it('hands the browser an address that works once, and never the key', async () => {
    const home = emptyHome();
    for (const name of ['xdg-open', 'open'])
      home.write(`bin/${name}`, '#!/bin/sh\nprintf %s "$1" > part && mv part opened', { mode: 0o755 });
    const { url } = await home.serve(['--port', '0']);
    while (!existsSync(home.path('opened'))) await pause(20);
    const opened = readFileSync(home.path('opened'), 'utf8');
    assert.ok(!opened.startsWith(url.slice(0, -1)));
    assert.equal((await fetch(opened)).url, url);
    assert.equal(await statusOf(opened), 403);
  });

  it('says what is wrong with a port or a folder', async () => {
    const home = emptyHome();
    const { port } = new URL((await home.serve()).url);
    await assert.rejects(home.serve(['--port', port]), /address already in use\. Name another with --port/);
    await assert.rejects(home.serve(['--port', 'x']), /--port needs a number/);
    await assert.rejects(home.serve(['nowhere']), /nowhere: no such file or directory/);
  });
});
