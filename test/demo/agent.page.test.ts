/** The front end for a coding agent: its page, its server, and the scripted agent on the ACP SDK. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, it } from 'node:test';
import { format, resolveConfig } from 'prettier';
import { listenOnLoopback } from '../../components/cli/loopback.js';
import { Bridge } from '../../demo/agent/bridge.js';
import { acceptedTypes, toBlocks } from '../../demo/agent/prompt.js';
import { routesOf } from '../../demo/agent/routes.js';
import { filesIn, read } from '../../scripts/project.js';
import { libraryScript, openPage, root } from '../support/page.js';

libraryScript();

const SCRIPTED = ['--import', 'tsx', 'demo/agent/scripted-agent.ts'];
/** An agent on the SDK with these handlers. */
const agentWith = (handlers) => [
  '--input-type=module',
  '-e',
  `import * as acp from '@agentclientprotocol/sdk';
  import { Readable, Writable } from 'node:stream';
  acp.agent({ name: 'test' })
    .onRequest('initialize', () => ({ protocolVersion: 1, authMethods: [{ id: 'a', name: 'Run shop login' }] }))
    ${handlers}
    .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));`,
];

/** Serves an agent until the test ends. `network.cut()` drops every connection, and lets none in until `mend()`. */
async function start(test, args = SCRIPTED, program = process.execPath) {
  const printed = test.mock.method(console, 'error', () => {});
  const bridge = new Bridge({ name: 'shop', program, args, cwd: root });
  const [route, sockets] = [routesOf(bridge), new Set<{ destroy() }>()];
  let isCut = false;
  const server = await listenOnLoopback((path, request, response) => {
    sockets.add(request.socket);
    return isCut ? void request.socket.destroy() : route(path, request, response);
  });
  test.after(() => (server.close(), bridge.close()));
  bridge.start();
  while (bridge.state.isStarting) await once(bridge, 'state');
  const network = {
    cut: () => ((isCut = true), sockets.forEach((each) => each.destroy())),
    mend: () => (isCut = false),
  };
  const terminal = () => printed.mock.calls.map((call) => call.arguments[0]).join('\n');
  return { bridge, url: server.url, network, terminal, ...(await openPage(server.url, { reducedMotion: 'reduce' })) };
}

const field = (page) => page.locator('transcript-composer textarea');
const button = (page, name) => page.getByRole('button', { name, exact: true });
const shown = (page, text) => page.locator('transcript-feed').getByText(text).first().waitFor();
const idle = (page) =>
  page.waitForFunction(() => document.querySelector('transcript-feed').transcript.status === 'idle');
const outline = (page) =>
  page.evaluate(
    `document.querySelector('transcript-feed').transcript.items.map((item) => [item.id, item.text, item.status])`,
  );
const replies = ({ log }) => log.flatMap(({ result }) => result?.outcome ?? result?.action ?? []);

async function send(page, text) {
  await field(page).fill(text);
  await field(page).press('Enter');
}

describe("the agent's page", () => {
  it('is under 100 lines', async () => {
    const paths = filesIn('demo/agent', /\.(html|css|js)$/);
    const options = await resolveConfig(join(root, 'package.json'));
    const texts = await Promise.all(paths.map((filepath) => format(read(filepath), { ...options, filepath })));
    assert.equal(paths.length, 2);
    assert.ok(texts.join('').trimEnd().split('\n').length < 100);
  });

  it('runs a turn with an approval, a command with a form, Stop and files', async (test) => {
    const { page, bridge, errors } = await start(test);
    await send(page, 'Fix the cart\nplease');
    await page.locator('tool-approval').getByText('quantity').waitFor();
    await button(page, 'Allow').press('Enter');
    await page.locator('transcript-context').getByText('10%').first().waitFor();
    await shown(page, 'and the tests pass');
    await field(page).pressSequentially('/rel');
    await page.getByRole('option', { name: /release/ }).click();
    await field(page).press('Enter');
    await page.getByLabel('Version').fill('1.4.0');
    await button(page, 'Submit').press('Enter');
    await shown(page, 'release 1.4.0 on latest');
    await idle(page);
    await send(page, '/watch now');
    await shown(page, 'Run 1: all is well');
    await button(page, 'Stop').press('Enter');
    await idle(page);
    assert.equal(bridge.log.at(-1).result.stopReason, 'cancelled');
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'a.ts', mimeType: 'video/mp2t', buffer: Buffer.from('é') });
    await send(page, 'Read this');
    await shown(page, 'I was given: resource');
    const prompts = bridge.log.flatMap(({ params }) => params?.prompt ?? []);
    assert.deepEqual([prompts[0].text, prompts.at(-1).resource.text], ['Fix the cart\nplease', 'é']);
    assert.deepEqual(errors, []);
  });

  it('loses and doubles nothing across a cut and a reload, and answers once from two tabs', async (test) => {
    const { page, bridge, network, url } = await start(test);
    await send(page, 'Fix the cart');
    await shown(page, 'I follow');
    network.cut();
    await page.getByText('Trying again').waitFor();
    while (bridge.log.at(-1).method !== 'session/request_permission') await once(bridge, 'message');
    const { id } = bridge.log.at(-1);
    network.mend();
    await button(page, 'Allow').waitFor();
    const afterCut = await outline(page);
    await page.reload();
    await button(page, 'Allow').waitFor();
    assert.deepEqual(await outline(page), afterCut);
    const { page: other } = await openPage(url);
    await button(other, 'Allow').press('Enter');
    await shown(page, 'and the tests pass');
    const body = JSON.stringify({ id, result: { outcome: { outcome: 'selected', optionId: 'reject' } } });
    assert.equal((await fetch(`${url}reply`, { method: 'POST', body })).status, 409);
    await Promise.all([idle(page), idle(other)]);
    assert.deepEqual(await outline(page), await outline(other));
    assert.deepEqual(replies(bridge), [{ outcome: 'selected', optionId: 'allow' }]);
  });

  it('refuses bad requests, and cancels a waiting form on Stop', async (test) => {
    const { page, bridge, url } = await start(test);
    await send(page, '/release now');
    await button(page, 'Submit').waitFor();
    const statusOf = async (path, body?) => (await fetch(url + path, { method: 'POST', body })).status;
    assert.deepEqual(
      [await statusOf('prompt', '{'), await statusOf('reply', '{'), await statusOf('main.ts')],
      [400, 400, 404],
    );
    await button(page, 'Stop').press('Enter');
    await idle(page);
    assert.deepEqual(replies(bridge), ['cancel']);
  });

  it('stops a turn that waits when the user writes past it, but not one that works', async (test) => {
    const { page, bridge, url } = await start(test);
    await send(page, '/release now');
    await button(page, 'Submit').waitFor();
    await send(page, '/watch now');
    await button(page, 'Send without answering').click();
    await shown(page, 'Run 1: all is well');
    assert.deepEqual(replies(bridge), ['cancel']);
    const body = new FormData();
    body.append('text', 'Another');
    assert.equal((await fetch(`${url}prompt`, { method: 'POST', body })).status, 409);
  });

  it('sends only the files that the agent takes', async () => {
    const [image, notes] = [new File(['x'], 'a.png', { type: 'image/png' }), new File(['x'], 'a.txt')];
    assert.deepEqual([{}, { image: true }, { embeddedContext: true }].map(acceptedTypes), [undefined, 'image/*', '']);
    assert.equal((await toBlocks('', [image], { image: true }))[0].type, 'image');
    await assert.rejects(toBlocks('Look', [notes], { image: true }), /does not take files such as a\.txt/);
  });
});

describe('an agent in trouble', () => {
  for (const [trouble, args, program, message] of [
    ['is missing', [], join(root, 'no-such-agent'), /Could not start shop: there is no such command/],
    ['prints what is not JSON', ['-e', 'console.log("Welcome!")'], undefined, /not ACP's JSON: Welcome!/],
    [
      'needs a login',
      agentWith(`.onRequest('session/new', () => { throw acp.RequestError.authRequired(); })`),
      undefined,
      /shop needs a login[^]*Run shop login/,
    ],
  ]) {
    it(`that ${trouble} is named on the page and the terminal, and the message is kept`, async (test) => {
      const { page, terminal } = await start(test, args, program);
      await shown(page, message);
      assert.match(terminal(), message);
      await send(page, 'Hello');
      await page.getByText('The agent is not running').first().waitFor();
      assert.equal(await field(page).inputValue(), 'Hello');
    });
  }

  it('that crashes ends its turn, and Retry starts it again', async (test) => {
    const { page } = await start(
      test,
      agentWith(`.onRequest('session/new', () => ({ sessionId: String(process.pid) }))
        .onRequest('session/prompt', () => process.exit(3))`),
    );
    await send(page, 'Hello');
    await shown(page, 'shop exited with code 3');
    await idle(page);
    await button(page, 'Retry').press('Enter');
    await shown(page, 'This is a new session');
    await page.getByText('shop exited with code 3').first().waitFor({ state: 'hidden' });
  });
});

describe('the command', () => {
  it('prints its address, and ends an agent that will not end by itself', async (test) => {
    // The agent's connection to this server closes when its process has gone.
    const witness = createServer().listen(0, '127.0.0.1');
    test.after(() => witness.close());
    await once(witness, 'listening');
    const agent = `process.on('SIGTERM', () => {}); require('net').connect(${witness.address().port}, '127.0.0.1')`;
    const server = spawn(process.execPath, ['--import', 'tsx', 'demo/agent/main.ts', process.execPath, '-e', agent], {
      cwd: root,
    });
    test.after(() => server.kill());
    const [[url], [socket]] = await Promise.all([
      once(createInterface(server.stdout), 'line'),
      once(witness, 'connection'),
    ]);
    const { page } = await openPage(url);
    await page.getByText('Starting the agent').waitFor();
    server.kill('SIGINT');
    await Promise.all([once(server, 'exit'), once(socket.resume(), 'close'), shown(page, 'The server was stopped')]);
    assert.equal(server.exitCode, 0);
  });
});
