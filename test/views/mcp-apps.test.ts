import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { Transcript } from '../../components/index.js';
import { enableMcpApps } from '../../components/mcp-apps/index.js';
import { find, settle, visibleText } from '../support/dom.js';
import { call, finished, longRun, prompt, result, say, streaming, turnEnd } from '../support/events.js';
import { draw, openFeed, toggle, until } from '../support/feed.js';
import { inView, probeServer } from '../support/probe-app.js';

/** The test runner's own server, under its other name. */
const sandbox = `http://127.0.0.1:${location.port}/components/mcp-apps/sandbox.html`;

let disable;
afterEach(() => disable?.());

async function enable(resource?, options = {}) {
  const server = await probeServer(resource);
  disable = enableMcpApps({ client: server.client, sandbox, ...options });
  return server;
}

const framesIn = (home) => [...home.shadowRoot.querySelectorAll('iframe')];
const isShown = (frame) => frame.checkVisibility({ visibilityProperty: true });
const roomOf = (block) => block?.shadowRoot.querySelector('.app-room');
const isReady = (block) => roomOf(block)?.textContent.trim() === '';
const heard = (frame, name) =>
  inView(frame, `(name) => heard.filter(({ method }) => method.endsWith(name)).map(({ params }) => params)`, name);
const ask = (frame, method, params) => inView(frame, `(request) => ask(...request)`, [method, params]);
const write = (frame, text) => inView(frame, `(text) => { document.querySelector('input').value = text }`, text);
const written = (frame) => inView(frame, `() => document.querySelector('input').value`);

async function eventually(get, expected) {
  for (let tries = 0; tries < 200 && JSON.stringify(await get()) !== JSON.stringify(expected); tries++) await settle(1);
  expect(await get()).to.eql(expected);
}

const liesOver = (frame, block) =>
  until(() => {
    const [own, room] = [frame, roomOf(block)].map((each) => each?.getBoundingClientRect());
    return room && isShown(frame) && ['x', 'y', 'width', 'height'].every((key) => Math.abs(own[key] - room[key]) < 1);
  });

async function openApp(events = finished('a', 'show', { city: 'Oslo' }), root = '') {
  const opened = await openFeed(events, { root });
  await until(() => isReady(opened.callOf('a')));
  return { ...opened, frame: framesIn(opened.feed)[0] };
}

describe('an MCP App', () => {
  it('gets its input as it streams, then the whole of it and the result', async () => {
    await enable();
    const input = streaming({ type: 'tool_use', id: 'a', name: 'mcp__probe__show', input: {} });
    const { frame, push } = await openApp([...input.start, input.delta('{"city": "Os')]);
    await eventually(() => heard(frame, 'tool-input-partial'), [{ arguments: { city: 'Os' } }]);
    const data = { structuredContent: { degrees: 3 }, _meta: { station: 7 } };
    await push(input.delta('lo"}'), input.stop, { ...result('a', 'Cold'), tool_use_result: data });
    await eventually(() => heard(frame, 'tool-result'), [{ content: [{ type: 'text', text: 'Cold' }], ...data }]);
    expect(await heard(frame, 'tool-input')).to.eql([{ arguments: { city: 'Oslo' } }]);
  });

  it('hears of a cancellation, a new theme and a new language', async () => {
    await enable();
    const { frame, root, transcript } = await openApp([call('a', 'show', {})], 'style="color-scheme: light"');
    expect(await inView(frame, `async () => (await started).hostContext`)).to.include({ theme: 'light', locale: 'en' });
    transcript.stop();
    await eventually(() => heard(frame, 'tool-cancelled'), [{ reason: 'interrupted' }]);
    const changed = async (key) => (await heard(frame, 'context-changed')).findLast((each) => each[key])?.[key];
    root.style.colorScheme = 'dark';
    await eventually(() => changed('theme'), 'dark');
    root.lang = 'zh-CN';
    await eventually(() => changed('locale'), 'zh-CN');
    await until(() => frame.title.includes('应用'));
  });

  it('sets its height within bounds', async () => {
    await enable();
    const { frame, callOf } = await openApp();
    for (const [height, given] of [
      [300, 300],
      [1e6, 800],
      [1, 32],
    ]) {
      await inView(frame, `(height) => tell('ui/notifications/size-changed', { height })`, height);
      await until(() => frame.offsetHeight === given);
      await liesOver(frame, callOf('a'));
    }
  });

  it('takes the full screen, leaves it on Escape, and cannot take it back unasked', async () => {
    await enable();
    const { frame, callOf } = await openApp();
    await write(frame, 'kept');
    const fullScreen = () => ask(frame, 'ui/request-display-mode', { mode: 'fullscreen' });
    expect(await fullScreen()).to.eql({ mode: 'fullscreen' });
    expect(frame.getBoundingClientRect().bottom).to.be.closeTo(innerHeight, 1);
    await sendKeys({ press: 'Tab' });
    await eventually(() => inView(frame, `() => document.activeElement.localName`), 'button');
    await sendKeys({ press: 'Escape' });
    await liesOver(frame, callOf('a'));
    expect(await fullScreen()).to.eql({ mode: 'inline' });
    expect(await written(frame)).to.equal('kept');
  });

  it('takes Tab where its call stands, in both directions', async () => {
    await enable();
    const { frame, callOf, feed } = await openApp([
      ...finished('b'),
      say('Then'),
      ...finished('a', 'show', {}),
      say('And'),
      ...finished('c'),
    ]);
    const [start, end] = callOf('a').shadowRoot.querySelectorAll('.app-stop');
    const focusInView = () =>
      inView(
        frame,
        `() => document.hasFocus() && (document.activeElement.ariaLabel ?? document.activeElement.textContent)`,
      );
    const walk = async (from, names, to) => {
      from.focus();
      for (const name of names) {
        await sendKeys({ press: 'Tab' });
        await eventually(focusInView, name);
      }
      await sendKeys({ press: 'Tab' });
      await until(() => to.matches(':focus'));
    };
    await walk(start, ['first', 'note', 'last'], end);
    await sendKeys({ down: 'Shift' });
    try {
      await walk(end, ['last', 'note', 'first'], start);
      find(feed, '[part~=row]').focus();
      await sendKeys({ press: 'Tab' });
    } finally {
      await sendKeys({ up: 'Shift' });
    }
    await settle();
    expect(feed.matches(':focus-within')).to.be.false;
  });

  it('keeps its state when it is folded, grouped, and scrolled out of a long run', async () => {
    await enable();
    const { frame, callOf, push, root, feed } = await openApp(
      [prompt('Go'), ...finished('a', 'show', {})],
      'style="height: 400px"',
    );
    await write(frame, 'kept');
    await toggle(callOf('a'));
    await until(() => !isShown(frame));
    await toggle(callOf('a'));
    await liesOver(frame, callOf('a'));
    await push(finished('b'), finished('c'), say('Done'), turnEnd(), prompt('More'), [
      ...longRun(320, { perMessage: 1 }),
    ]);
    await until(() => ((root.scrollTop = root.scrollHeight), !callOf('a')));
    expect(isShown(frame)).to.be.false;
    await until(() => ((root.scrollTop = 0), callOf('a')));
    await liesOver(frame, callOf('a'));
    expect(framesIn(feed)).to.eql([frame]);
    expect(await written(frame)).to.equal('kept');

    const toolbar = root.firstElementChild;
    root.scrollTop += frame.getBoundingClientRect().top - root.getBoundingClientRect().top + 20;
    await liesOver(frame, callOf('a'));
    const { x, y, width, bottom } = toolbar.getBoundingClientRect();
    expect(document.elementFromPoint(x + width / 2, y + 5) === toolbar).to.be.true;
    expect(feed.shadowRoot.elementFromPoint(x + width / 2, bottom + 20) === frame).to.be.true;
  });

  it('gives way at the limit of live views, and ends with its run', async () => {
    await enable({}, { maxViews: 1 });
    const { callOf, push, feed, frame } = await openApp();
    await push(say('And'), finished('b', 'show', {}));
    await until(() => visibleText(callOf('b')).includes('Too many apps'));
    expect(visibleText(callOf('b'))).to.include('output of b');
    find(callOf('b'), '.app-note button').click();
    await until(() => isReady(callOf('b')) && !frame.isConnected);
    expect(visibleText(callOf('a'))).to.include('output of a');
    await toggle(callOf('b'));
    await toggle(callOf('a'));
    await toggle(callOf('a'));
    await until(() => isReady(callOf('a')));
    feed.transcript = new Transcript();
    await until(() => framesIn(feed).length === 0);
  });

  it('gives the live views to the calls that the reader scrolls to', async () => {
    await enable({}, { maxViews: 2 });
    const events = [...'abcdef'].flatMap((id) => [say(`Step ${id}`), ...finished(id, 'show', {})]);
    const { callOf, root, feed } = await openApp(events, 'style="height: 300px"');
    root.scrollTop = root.scrollHeight;
    await until(() => isReady(callOf('f')) && framesIn(feed).length === 2);
    root.scrollTop = 0;
    await until(() => isReady(callOf('a')) && framesIn(feed).length === 2);
  });

  it('shows in a hand-written call, which may be moved', async () => {
    await enable();
    const block = await draw(
      `<tool-call name="show" fold="full" input='{"a": 1}'><tool-result>plain</tool-result></tool-call>`,
    );
    await until(() => isReady(block));
    await liesOver(framesIn(block)[0], block);
    const loaded = new Promise((done) =>
      addEventListener('message', ({ data }) => data.method?.endsWith('/initialized') && done()),
    );
    await eventually(() => heard(framesIn(block)[0], 'tool-input'), [{ arguments: { a: 1 } }]);
    block.parentNode.append(block);
    await loaded;
    await eventually(() => heard(framesIn(block)[0], 'tool-input'), [{ arguments: { a: 1 } }]);
    disable();
    await until(() => visibleText(block).includes('plain') && framesIn(block).length === 0);
  });
});

describe('the limits of an MCP App', () => {
  it("refuses a sandbox on the page's own origin, and bad options", async () => {
    const { client } = await probeServer();
    expect(() => enableMcpApps({ client, sandbox: '/sandbox.html' })).to.throw(/page's own origin/);
    for (const bad of [undefined, 'about:blank', 'javascript:0'])
      expect(() => enableMcpApps({ client, sandbox: bad })).to.throw(/needs `sandbox`/);
    expect(() => enableMcpApps({ client: {}, sandbox })).to.throw(/needs `client`/);
  });

  it("calls only its own server's tools that are visible to apps", async () => {
    const [one, two] = await Promise.all([probeServer({}, 'one'), probeServer({}, 'two')]);
    disable = enableMcpApps({ client: { one: one.client, two: two.client }, sandbox });
    const { frame } = await openApp(finished('a', 'mcp__two__show', {}));
    const use = (name) => ask(frame, 'tools/call', { name });
    expect((await use('for_apps')).content[0].text).to.equal('ran on two');
    for (const name of ['for_model', 'only_one', 'mcp__one__for_apps'])
      expect((await use(name)).message).to.include('not available');
    expect([one.called, two.called]).to.eql([[], ['for_apps']]);
  });

  it('gets no call whose server is another, or in doubt', async () => {
    const [one, two] = await Promise.all([probeServer({}, 'one'), probeServer({}, 'two')]);
    for (const [client, others] of [
      [{ one: one.client, two: two.client }, ['show', 'mcp__three__show']],
      [one.client, ['mcp__two__show', 'Bash']],
    ]) {
      disable = enableMcpApps({ client, sandbox });
      const { feed, callOf } = await openApp(
        [...finished('a', 'mcp__one__show'), ...others.flatMap((name) => finished(name, name))],
        'fold="full"',
      );
      expect(framesIn(feed)).to.have.length(1);
      for (const name of others) await until(() => visibleText(callOf(name)).includes(`output of ${name}`));
      disable();
      feed.parentElement.hidden = true;
    }
  });

  it('leaves links and messages to the page', async () => {
    await enable();
    const { frame, root } = await openApp();
    const url = `${location.origin}/page`;
    const asked = [];
    expect(await ask(frame, 'ui/open-link', { url })).to.eql({ isError: true });
    for (const type of ['tb-app-link', 'tb-app-message'])
      root.addEventListener(type, (event) => (asked.push(event.detail), event.respondWith(Promise.resolve(true))));
    expect(await ask(frame, 'ui/open-link', { url: 'javascript:0' })).to.eql({ isError: true });
    expect(await ask(frame, 'ui/open-link', { url })).to.eql({});
    const content = [{ type: 'text', text: 'Hello' }];
    expect(await ask(frame, 'ui/message', { role: 'user', content })).to.eql({});
    const source = { callId: 'a', server: 'Probe Server', tool: 'show' };
    expect(asked).to.eql([
      { url, ...source },
      { text: 'Hello', content, ...source },
    ]);
  });

  it('reaches neither the page, the sandbox nor an undeclared host, and is heard only through the sandbox', async () => {
    const declared = new URL(sandbox).origin;
    const { called } = await enable({
      _meta: { ui: { csp: { connectDomains: [declared, '*', `${declared} ${location.origin}`] } } },
    });
    const { frame } = await openApp();
    await inView(
      frame,
      `() => {
      tell('ui/notifications/sandbox-resource-ready', { html: 'wider', csp: { connectDomains: ['${location.origin}'] } });
      top.postMessage({ jsonrpc: '2.0', id: 99, method: 'tools/call', params: { name: 'for_apps' } }, '*');
      document.querySelector('meta').remove();
    }`,
    );
    for (const act of [`() => parent.document.title`, `() => top.document.title`])
      expect(await inView(frame, act)).to.equal('SecurityError');
    const get = (origin) =>
      inView(frame, `async (url) => (await fetch(url, { mode: 'no-cors' })).type`, `${origin}/package.json`);
    expect([await get(declared), await get(location.origin)]).to.eql(['opaque', 'TypeError']);
    expect(called).to.eql([]);
  });

  for (const [what, name, resource, options, reason] of [
    ['has no resource', 'missing', {}, {}, 'could not be read'],
    ['is of the wrong type', 'show', { mimeType: 'text/html' }, {}, 'is not an app'],
    ['never shakes hands', 'show', { text: '<p>Mute</p>' }, { timeout: 2500 }, 'did not start'],
    ['has no sandbox', 'show', {}, { sandbox: `${sandbox}.gone`, timeout: 500 }, 'could not be reached'],
  ])
    it(`shows the plain result when the view ${what}`, async () => {
      await enable(resource, options);
      const { callOf, feed } = await openFeed(finished('a', name, {}));
      await until(() => find(callOf('a'), '.app-note'));
      await settle();
      expect(visibleText(callOf('a')))
        .to.include(reason)
        .and.include('output of a');
      await until(() => framesIn(feed).length === 0);
    });
});
