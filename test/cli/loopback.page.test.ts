import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { after, describe, it } from 'node:test';
import { listenOnLoopback, readBody } from '../../components/cli/loopback.js';
import { openPage, serve } from '../support/page.js';

const served = [];
const server = await listenOnLoopback(async (path, incoming, response) => {
  const body = await readBody(incoming, 1e6);
  served.push(path);
  response.setHeader('content-type', 'text/html').end(`${path} ${body.length}`);
});
after(() => server.close());
const { hostname, port, origin, pathname } = new URL(server.url);

async function ask(path, headers = {}, body = '') {
  const [response] = await once(request({ hostname, port, path, headers, method: 'POST' }).end(body), 'response');
  return [response.statusCode, await text(response)];
}

describe('a loopback server', () => {
  it('serves what is under its key, which is new each time', async () => {
    assert.deepEqual(await ask(`${pathname}a/b?c`, { origin }, 'hello'), [200, '/a/b 5']);
    const other = await listenOnLoopback(() => {});
    other.close();
    assert.match(other.url, /^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
    assert.notEqual(new URL(other.url).pathname, pathname);
  });

  it('refuses a wrong key, Host or Origin before the route hears of it', async () => {
    served.length = 0;
    for (const [path, headers] of [
      ['/', {}],
      ['//', {}],
      [`/${'a'.repeat(32)}/`, {}],
      [`${pathname.slice(0, -2)}/`, {}],
      [pathname, { host: `other.example:${port}` }],
      [pathname, { origin: 'http://other.example' }],
      [pathname, { origin: `http://${hostname}` }],
      [pathname, { origin: 'null' }],
    ]) {
      const [status, said] = await ask(path, headers);
      assert.deepEqual([status, said.includes(pathname)], [403, false]);
    }
    assert.deepEqual(served, []);
  });

  it('refuses a body over the limit, and says so', async () => {
    assert.deepEqual(await ask(pathname, {}, 'x'.repeat(1e6)), [200, '/ 1000000']);
    assert.deepEqual(await ask(pathname, {}, 'x'.repeat(3e6)), [413, 'This is too large to send. The limit is 1 MB.']);
  });

  it('does not tell its address to a site that its page links to', async () => {
    const site = await serve({ '/': ({ headers }, response) => response.end(`From: ${headers.referer}`) });
    const { page } = await openPage(server.url);
    await page.evaluate((url) => (document.body.innerHTML = `<a href="${url}">Away</a>`), site.url);
    await page.getByText('Away').click();
    assert.equal(await page.getByText('From:').textContent(), 'From: undefined');
  });
});
