/** An MCP server whose view does what a test tells it to, with no SDK in between to hold it back. */
import { Client } from '@modelcontextprotocol/client';
import { InMemoryTransport, Server } from '@modelcontextprotocol/server';

export const APP_TYPE = 'text/html;profile=mcp-app';

/** The view runs a function that it is sent. `ask` and `tell` speak to the host, and `heard` is what that said. */
export const PROBE = `<!doctype html><button>first</button><input aria-label="note"><button>last</button><script>
  const heard = [], waiting = new Map();
  const tell = (method, params) => parent.postMessage({ jsonrpc: '2.0', method, params }, '*');
  const ask = (method, params) => new Promise((done) => {
    waiting.set(waiting.size + 1, done);
    parent.postMessage({ jsonrpc: '2.0', id: waiting.size, method, params }, '*');
  });
  addEventListener('message', async ({ data, ports }) => {
    if (data.act) {
      document.head.append(Object.assign(document.createElement('script'), { text: 'window.act = ' + data.act }));
      ports[0].postMessage(await (async () => act(data.value))().catch((error) => error.name));
    } else if (data.method) {
      heard.push(data);
      if ('id' in data) parent.postMessage({ jsonrpc: '2.0', id: data.id, result: {} }, '*');
    } else waiting.get(data.id)(data.result ?? data.error);
  });
  const started = ask('ui/initialize', { appInfo: { name: 'probe', version: '1' }, appCapabilities: {}, protocolVersion: '2026-01-26' })
    .then((answer) => (tell('ui/notifications/initialized', {}), answer));
</script>`;

const tool = (name, ui) => ({ name, inputSchema: { type: 'object' }, _meta: { ui } });

/** `resource` replaces fields of the view's resource. `called` lists the tools that reached the server. */
export async function probeServer(resource = {}, name = 'Probe Server') {
  const called = [];
  const server = new Server({ name, version: '1' }, { capabilities: { tools: {}, resources: {} } });
  server.setRequestHandler('tools/list', () => ({
    tools: [
      tool('show', { resourceUri: 'ui://probe' }),
      tool('Bash', { resourceUri: 'ui://probe' }),
      tool('missing', { resourceUri: 'ui://missing' }),
      tool('for_apps', { visibility: ['app'] }),
      tool('for_model', { visibility: ['model'] }),
      tool(`only_${name}`, {}),
    ],
  }));
  server.setRequestHandler('tools/call', ({ params }) => {
    called.push(params.name);
    return { content: [{ type: 'text', text: `ran on ${name}` }] };
  });
  server.setRequestHandler('resources/read', ({ params: { uri } }) => {
    if (uri !== 'ui://probe') throw new Error('No such resource');
    return { contents: [{ uri, mimeType: APP_TYPE, text: PROBE, ...resource }] };
  });
  const client = new Client({ name: 'test', version: '1' });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  return { client, called };
}

/** Runs `act` in the view behind a sandbox's frame, and gives what it returns, or the name of what it throws. */
export function inView(frame, act, value?) {
  const { port1, port2 } = new MessageChannel();
  frame.contentWindow[0].postMessage({ act: String(act), value }, '*', [port2]);
  return new Promise((done) => (port1.onmessage = ({ data }) => done(data)));
}
