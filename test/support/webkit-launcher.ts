import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';

const KEYS = {
  ...{ Backspace: '\uE003', Tab: '\uE004', Enter: '\uE006', Escape: '\uE00C', Space: ' ', Delete: '\uE017' },
  ...{ Shift: '\uE008', Control: '\uE009', Alt: '\uE00A', Meta: '\uE03D' },
  ...{ PageUp: '\uE00E', PageDown: '\uE00F', End: '\uE010', Home: '\uE011' },
  ...{ ArrowLeft: '\uE012', ArrowUp: '\uE013', ArrowRight: '\uE014', ArrowDown: '\uE015' },
};
const BUTTONS = { left: 0, middle: 1, right: 2 };

const keyAction = (type, key) => ({ type, value: KEYS[key] ?? key });
const stroke = (key) => [keyAction('keyDown', key), keyAction('keyUp', key)];
const moveTo = (x, y) => ({ type: 'pointerMove', x, y });
const buttonAction = (type, { button = 'left' } = {}) => ({ type, button: BUTTONS[button] });

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Runs the element tests in WebKitGTK, through its WebDriver, on a virtual display of its own. */
export class WebKitLauncher {
  name = 'WebKit';
  type = 'puppeteer';
  concurrency = 1;
  #driverPath;
  #processes = [];
  #endpoint;
  #started;
  #active;

  constructor(driverPath) {
    this.#driverPath = driverPath;
  }

  async #send(method, path, body) {
    const response = await fetch(this.#endpoint + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error} ${value.message}`);
    return value;
  }

  async #start() {
    const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x1024x24', '-nolisten', 'tcp'], {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const [display] = await once(screen.stdout, 'data');
    const port = await freePort();
    const env = { ...process.env, DISPLAY: `:${String(display).trim()}`, GDK_BACKEND: 'x11' };
    this.#processes = [spawn(this.#driverPath, [`--port=${port}`], { env, stdio: 'ignore' }), screen];
    this.#endpoint = `http://127.0.0.1:${port}`;
    const isReady = () => this.#send('GET', '/status').catch(() => false);
    for (let tries = 0; tries < 100 && !(await isReady()); tries++) await delay(100);
    const { sessionId } = await this.#send('POST', '/session', { capabilities: {} });
    this.#endpoint += `/session/${sessionId}`;
  }

  async stop() {
    if (this.#started) await this.#send('DELETE', '').catch(() => {});
    for (const child of this.#processes) child.kill();
  }

  async startSession(id, url) {
    await (this.#started ??= this.#start());
    this.#active = id;
    await this.#send('POST', '/url', { url });
  }

  async stopSession() {
    this.#active = undefined;
    await this.getPage().mouse.reset();
    await this.#send('POST', '/url', { url: 'about:blank' });
    return {};
  }

  startDebugSession() {
    return Promise.reject(new Error('WebKit runs on a virtual display, so it cannot be debugged by hand.'));
  }

  isActive = (id) => this.#active === id;
  getBrowserUrl = () => this.#send('GET', '/url');

  #act(type, actions) {
    return this.#send('POST', '/actions', { actions: [{ type, id: type, actions }] });
  }

  /** As much of Puppeteer's page as `sendKeys` and `sendMouse` use. The runner's WebDriver path cannot hold a key. */
  getPage() {
    const keys = (actions) => this.#act('key', actions);
    const pointer = (...actions) => this.#act('pointer', actions);
    return {
      keyboard: {
        down: (key) => keys([keyAction('keyDown', key)]),
        up: (key) => keys([keyAction('keyUp', key)]),
        press: (key) => keys(stroke(key)),
        type: (text) => keys([...text].flatMap(stroke)),
      },
      mouse: {
        move: (x, y) => pointer(moveTo(x, y)),
        down: (options) => pointer(buttonAction('pointerDown', options)),
        up: (options) => pointer(buttonAction('pointerUp', options)),
        click: (x, y, options) =>
          pointer(moveTo(x, y), buttonAction('pointerDown', options), buttonAction('pointerUp', options)),
        reset: () => this.#send('DELETE', '/actions').then(() => pointer(moveTo(0, 0))),
      },
    };
  }
}
