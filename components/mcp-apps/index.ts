/** `tool-blocks/mcp-apps`: shows a tool's own interface as the body of its call. */
import { html } from 'lit';
import { define } from '../context/place.js';
import { notifyRendererListeners, registerToolRenderer } from '../renderers/registry.js';
import { AppBody } from './app-body.js';
import { LiveViews } from './live-views.js';
import { Servers, type McpClient } from './servers.js';

export type { AppLinkEvent, AppMessageEvent } from './events.js';
export type { McpClient };

export interface McpAppsOptions {
  /** A connected client of the MCP SDK, or several, by the names that the agent knows their servers by. */
  readonly client: McpClient | Readonly<Record<string, McpClient>>;
  /** The address of `tool-blocks/mcp-apps/sandbox.html`, on another origin than the page. */
  readonly sandbox: string | URL;
  /** How many views run at once. The default is 8. */
  readonly maxViews?: number;
  /** The milliseconds that a view's resource, the sandbox and the handshake each may take. The default is 10,000. */
  readonly timeout?: number;
}

function sandboxAt(address: string | URL | undefined): URL {
  const url = address && URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI) : undefined;
  if (!url || !['http:', 'https:', 'data:'].includes(url.protocol))
    throw new TypeError('enableMcpApps needs `sandbox`: the http, https or data address of the sandbox page.');
  if (url.protocol !== 'data:' && url.origin === window.origin)
    throw new Error(
      `The sandbox is on the page's own origin (${url.origin}), where it would not keep an app from the page and its data. Serve it from another origin.`,
    );
  return url;
}

/** Draws the apps of these servers' tools, also for calls already on the page. Returns the function that ends them. */
export function enableMcpApps({ client, sandbox, maxViews = 8, timeout = 10_000 }: McpAppsOptions): () => void {
  if (!(maxViews >= 1 && timeout > 0 && timeout < 2 ** 31))
    throw new RangeError('enableMcpApps needs a `maxViews` of at least 1, and a `timeout` in milliseconds above 0.');
  const views = new LiveViews({ sandbox: sandboxAt(sandbox), maxViews, timeout });
  const servers = new Servers(client, notifyRendererListeners);
  define('tool-app-body', AppBody);
  const unregister = registerToolRenderer({
    match: (_, call) => servers.toolFor(call) !== undefined,
    defaultOpen: true,
    drawsWholeResult: true,
    renderDetail(call, output, context) {
      const tool = servers.toolFor(call);
      return tool ? html`<tool-app-body .app=${{ views, tool, call, output, context }}></tool-app-body>` : html``;
    },
  });
  return () => {
    unregister();
    views.clear();
  };
}
