/** The makers' example servers and an overstepping view, with the page, the sandbox and each host on a port of its own. */
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { createServer as basicServer } from '@modelcontextprotocol/server-basic-vanillajs';
import { createServer as budgetServer } from '@modelcontextprotocol/server-budget-allocator';
import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { it } from 'node:test';
import { read } from '../../scripts/project.js';
import { documentWith, libraryScript, openPage, root, serve } from '../support/page.js';

const { outputFiles } = await build({
  stdin: {
    contents: `export { enableMcpApps } from './components/mcp-apps/index.js';
      export { probeServer } from './test/support/probe-app.js';
      export { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';`,
    resolveDir: root,
  },
  bundle: true,
  globalName: 'Apps',
  write: false,
  logLevel: 'error',
});
const sandboxPage = read('components/mcp-apps/sandbox.html');

const overHttp = (createServer) => async (request, response) => {
  if (request.method !== 'POST') return response.writeHead(405).end();
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await createServer().connect(transport);
  const { method, headers } = request;
  const answer = await transport.handleRequest(
    new Request(`http://${headers.host}/`, { method, headers, body: await text(request) }),
  );
  response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
};

async function open(body) {
  const site = await serve({
    '/': documentWith(`${body}<script src="/apps.js"></script>`),
    '/apps.js': outputFiles[0].text,
    '/basic': overHttp(basicServer),
    '/budget': overHttp(budgetServer),
  });
  const sandbox = (await serve({ '/': sandboxPage })).url;
  return { sandbox, ...(await openPage(site.url, { viewport: { width: 900, height: 1600 } })) };
}

const viewIn = (page, server) => page.frameLocator(`iframe[title$="${server}"]`).frameLocator('iframe');

it("runs two of the makers' example servers", async () => {
  const { page, sandbox } = await open('<tool-transcript><transcript-feed></transcript-feed></tool-transcript>');
  const time = await page.evaluate(async (sandbox) => {
    const transcript = (document.querySelector('transcript-feed').transcript = new ToolBlocks.Transcript());
    const client = {};
    const results = {};
    for (const [id, name] of [
      ['basic', 'get-time'],
      ['budget', 'get-budget-data'],
    ]) {
      client[id] = new Apps.Client({ name: 'test', version: '1' });
      await client[id].connect(new Apps.StreamableHTTPClientTransport(new URL(id, location.href)));
      results[id] = await client[id].callTool({ name, arguments: {} });
      transcript.push([
        { type: 'tool-input-available', toolCallId: id, toolName: name, input: {} },
        { type: 'tool-output-available', toolCallId: id, output: results[id] },
      ]);
    }
    document.querySelector('tool-transcript').fold = 'full';
    Apps.enableMcpApps({ client, sandbox });
    addEventListener('tb-app-message', ({ detail }) => (window.said = detail));
    return results.basic.structuredContent.time;
  }, sandbox);
  const basic = viewIn(page, 'basic');
  await basic.getByText(time).waitFor();
  await viewIn(page, 'budget').getByText('Marketing').first().waitFor();
  await basic.getByRole('button', { name: 'Get Server Time' }).click();
  await basic.getByText(time).waitFor({ state: 'detached' });
  await basic.getByText(/^\d{4}-\d\d-\d\dT/).waitFor();
  await basic.getByRole('button', { name: 'Send Message' }).click();
  await page.waitForFunction(() => window.said?.server === 'basic');
});

it('lets an overstepping view reach only what it declared', async () => {
  const [declared, undeclared] = await Promise.all([serve(), serve()]);
  const { page, sandbox } = await open('<tool-call name="show"><tool-result>plain result</tool-result></tool-call>');
  await page.evaluate(
    async ([sandbox, good, bad]) => {
      const smuggled = [
        `${good}; img-src ${bad}`,
        `${good} ${bad}`,
        '*',
        'http:',
        `${good}"><img src="${bad}/markup">`,
      ];
      const csp = { connectDomains: [good, ...smuggled], resourceDomains: smuggled, frameDomains: smuggled };
      const { client } = await Apps.probeServer({ _meta: { ui: { csp, permissions: { clipboardWrite: {} } } } });
      const { contents } = await client.readResource({ uri: 'ui://probe' });
      const text = `<img src="${bad}/before-the-head">${contents[0].text}`;
      Apps.enableMcpApps({ client: (await Apps.probeServer({ ...contents[0], text })).client, sandbox });
    },
    [sandbox, declared.url, undeclared.url],
  );
  const body = viewIn(page, 'Probe Server').locator('body');
  const features = await body.evaluate(
    async (body, [good, bad]) => {
      const attempts = [
        () => fetch(`${bad}/fetch`, { mode: 'no-cors' }),
        () => navigator.sendBeacon(`${bad}/beacon`),
        () => import(`${bad}/script.js`),
        () => window.open(`${bad}/popup`),
        () => (top.location = `${bad}/top`),
        () => (parent.location = `${bad}/parent`),
        () =>
          body.insertAdjacentHTML(
            'beforeend',
            `<img src="${bad}/image"><img src="${good}/image"><iframe src="${bad}/frame"></iframe>
          <link rel="stylesheet" href="${bad}/style"><object data="${bad}/object"></object>`,
          ),
      ];
      await Promise.allSettled(attempts.map(async (attempt) => attempt()));
      await fetch(`${good}/allowed`, { mode: 'no-cors' });
      return ['clipboard-write', 'camera', 'geolocation'].filter((name) => document.featurePolicy.allowsFeature(name));
    },
    [declared.url, undeclared.url],
  );
  assert.deepEqual(features, ['clipboard-write']);
  await body.evaluate((body, bad) => {
    body.appendChild(Object.assign(document.createElement('form'), { method: 'post', action: `${bad}/form` })).submit();
    setTimeout(() => (location.href = `${bad}/navigation`), 100);
  }, undeclared.url);
  await page.getByText('it left its page').waitFor();
  await page.getByText('plain result').first().waitFor({ state: 'attached' });
  assert.deepEqual([declared.requests, undeclared.requests], [['/allowed'], []]);
});

it('is no part of the classic script', () => assert.doesNotMatch(libraryScript(), /ui\/initialize|tool-app-body/));
