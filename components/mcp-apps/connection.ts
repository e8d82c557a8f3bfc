/** The conversation with one view. Only this file imports the makers' bridge, and it is loaded for the first view. */
import type { CallToolResult, JSONRPCMessage, ReadResourceResult, Tool, Transport } from '@modelcontextprotocol/client';
import {
  AppBridge,
  buildAllowAttribute,
  RESOURCE_MIME_TYPE,
  type McpUiHostContext,
} from '@modelcontextprotocol/ext-apps/app-bridge';
import '../language/en/apps.js';
import type { apps } from '../language/en/apps.js';
import { textOf } from '../model/content-blocks.js';
import type { ContentBlock, Result, Status } from '../model/items.js';
import type { RenderedCall } from '../renderers/renderer.js';
import { asFields, asList, asText, isFields, withoutGaps, type Fields } from '../text/narrow.js';
import { AppRequestEvent } from './events.js';
import type { Frame } from './frame.js';
import { uiMetaOf, type AppTool } from './servers.js';

export type Failure = Extract<keyof typeof apps, `appFailed${string}`>;

export interface ViewHost {
  readonly tool: AppTool;
  readonly frame: Frame;
  readonly call: RenderedCall;
  readonly lang: string;
  onReady(): void;
  fail(reason: Failure, cause?: unknown): void;
}

const HOST = { name: 'tool-blocks', version: '1' };
const CANCELLED: readonly Status[] = ['denied', 'skipped', 'interrupted'];
const TEARDOWN_MS = 500;

function toMcpBlock(block: ContentBlock): CallToolResult['content'][number] {
  if (block.type === 'media' && block.data) {
    const { kind, data, mediaType: mimeType = 'application/octet-stream', name = '' } = block;
    if (kind === 'image' || kind === 'audio') return { type: kind, data, mimeType };
    return { type: 'resource', resource: { uri: name, blob: data, mimeType } };
  }
  if (block.type === 'source' && block.url)
    return withoutGaps({ type: 'resource_link', uri: block.url, name: block.title ?? '', description: block.text });
  return { type: 'text', text: textOf([block]) };
}

function toMcpResult({ content, error, details }: Result): CallToolResult {
  const blocks = typeof content === 'string' ? [{ type: 'text', text: content } as const] : content;
  return withoutGaps({
    content: content ? blocks.map(toMcpBlock) : [],
    isError: error || undefined,
    structuredContent: details?.structuredContent,
    _meta: isFields(details?._meta) ? details._meta : undefined,
  });
}

const fromBase64 = (blob: string): string =>
  new TextDecoder().decode(Uint8Array.from(atob(blob), (byte) => byte.charCodeAt(0)));

export class Connection {
  readonly #host: ViewHost;
  readonly #sandbox: URL;
  readonly #timeoutMs: number;
  readonly #bridge: AppBridge;
  #timer?: ReturnType<typeof setTimeout>;
  #isClosed = false;
  /** What the view has been told. It is absent until the view has finished its handshake. */
  #told?: { input?: string; isInputWhole?: boolean; outcome?: string; result?: Result };

  constructor(host: ViewHost, sandbox: URL, timeoutMs: number) {
    this.#host = host;
    this.#sandbox = sandbox;
    this.#timeoutMs = timeoutMs;
    const capabilities = { openLinks: {}, message: { text: {} }, serverTools: {}, serverResources: {} };
    this.#bridge = new AppBridge(null, HOST, capabilities, { hostContext: this.#context() });
    this.#answerRequests();
  }

  async open(): Promise<void> {
    const { frame } = this.#host;
    const bridge = this.#bridge;
    this.#expect('appFailedResource');
    const resource = await this.#readResource();
    if (this.#isClosed) return;
    if (typeof resource === 'string') return this.#host.fail(resource);
    const { html, meta } = resource;
    const permissions = asFields(meta.permissions);
    // It comes again if the page moves the whole transcript, which loads the frame anew.
    bridge.addEventListener('sandboxready', () => {
      this.#told = undefined;
      this.#expect('appFailedStart');
      void bridge.sendSandboxResourceReady({ html, csp: asFields(meta.csp), permissions });
    });
    bridge.addEventListener('initialized', () => {
      clearTimeout(this.#timer);
      this.#told = {};
      this.#host.onReady();
      this.update();
    });
    await bridge.connect(this.#transport());
    if (this.#isClosed) return;
    this.#expect('appFailedSandbox');
    frame.load(this.#sandbox, buildAllowAttribute(permissions), meta.prefersBorder !== false);
  }

  /** Tells the view what has changed, of its surroundings and of its call. */
  update(): void {
    const told = this.#told;
    if (!told || this.#isClosed) return;
    const bridge = this.#bridge;
    const { input, status, result } = this.#host.call;
    bridge.setHostContext(this.#context());
    const isCancelled = CANCELLED.includes(status);
    const isWhole = status !== 'streaming';
    const json = JSON.stringify(asFields(input));
    // A call that is cancelled while its input streams never had a whole one.
    const wasCutOff = isCancelled && told.input !== undefined;
    if (!wasCutOff && (json !== told.input || isWhole !== told.isInputWhole)) {
      const params = { arguments: asFields(JSON.parse(json)) };
      void (isWhole ? bridge.sendToolInput(params) : bridge.sendToolInputPartial(params));
      Object.assign(told, { input: json, isInputWhole: isWhole });
    }
    if (isCancelled) {
      if (told.outcome !== status) void bridge.sendToolCancelled({ reason: (told.outcome = status) });
    } else if (result && result !== told.result) {
      const outcome = JSON.stringify(toMcpResult((told.result = result)));
      if (outcome !== told.outcome) void bridge.sendToolResult(JSON.parse((told.outcome = outcome)) as CallToolResult);
    }
  }

  /** A running view gets a moment to save its work. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    if (this.#told) await this.#bridge.teardownResource({}, { timeout: TEARDOWN_MS }).catch(() => undefined);
    await this.#bridge.close();
  }

  #expect(otherwise: Failure): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#host.fail(otherwise), this.#timeoutMs);
  }

  async #readResource(): Promise<{ html: string; meta: Fields } | Failure> {
    const { server, uri } = this.#host.tool;
    if (!uri.startsWith('ui://')) return 'appFailedType';
    try {
      const contents = asList(asFields(await server.client.readResource({ uri })).contents).map(asFields);
      const content = contents.find((each) => each.uri === uri) ?? contents[0];
      if (!content) return 'appFailedResource';
      if (asText(content.mimeType)?.replaceAll(' ', '').toLowerCase() !== RESOURCE_MIME_TYPE) return 'appFailedType';
      const html = asText(content.text) ?? fromBase64(asText(content.blob) ?? '');
      return html ? { html, meta: uiMetaOf(content) } : 'appFailedResource';
    } catch (error) {
      console.warn(`The MCP App ${uri} could not be read.`, error);
      return 'appFailedResource';
    }
  }

  #context(): McpUiHostContext {
    const { tool, frame, lang } = this.#host;
    return {
      ...frame.describe(),
      toolInfo: { tool: tool.definition as Tool },
      availableDisplayModes: ['inline', 'fullscreen'],
      locale: lang,
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      platform: 'web',
    };
  }

  /** The bridge is given no client, because it would pass on the call of any tool. */
  #answerRequests(): void {
    const { frame, tool } = this.#host;
    const { server } = tool;
    const bridge = this.#bridge;
    bridge.oncalltool = async (params) => (await server.callForView(params.name, params.arguments)) as CallToolResult;
    bridge.onreadresource = async ({ uri }) => (await server.client.readResource({ uri })) as ReadResourceResult;
    bridge.onopenlink = async ({ url }) => {
      const address = URL.canParse(url) ? new URL(url).href : '';
      return /^https?:/.test(address) ? this.#askPage('tb-app-link', { url: address }) : { isError: true };
    };
    bridge.onmessage = ({ content }) => {
      const text = content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
      return this.#askPage('tb-app-message', { text, content });
    };
    bridge.onrequestdisplaymode = ({ mode }) => {
      const offered = bridge.getAppCapabilities()?.availableDisplayModes;
      if (mode === 'inline') frame.leaveFullScreen();
      else if (mode === 'fullscreen' && (!offered || offered.includes(mode))) frame.enterFullScreen();
      return Promise.resolve({ mode: frame.displayMode });
    };
    bridge.addEventListener('sizechange', ({ height }) => frame.askHeight(height));
  }

  async #askPage(type: 'tb-app-link' | 'tb-app-message', request: object): Promise<{ isError?: boolean }> {
    const { frame, tool, call } = this.#host;
    const event = new AppRequestEvent(type, { ...request, callId: call.id, server: tool.server.name, tool: tool.name });
    frame.eventTarget.dispatchEvent(event);
    return (await event.wasDone()) ? {} : { isError: true };
  }

  /** The bridge's own transport checks no origin, and posts to any. */
  #transport(): Transport {
    const { frame } = this.#host;
    const { origin } = this.#sandbox;
    const receive = (event: MessageEvent<unknown>): void => {
      if (!event.source || event.source !== frame.window || event.origin !== origin) return;
      const { jsonrpc, method } = asFields(event.data);
      if (method === 'ui/notifications/sandbox-escape') frame.dismissFullScreen();
      else if (method === 'ui/notifications/sandbox-view-left') this.#host.fail('appFailedLeft');
      else if (jsonrpc === '2.0') transport.onmessage?.(event.data as JSONRPCMessage);
    };
    const transport: Transport = {
      start: () => Promise.resolve(window.addEventListener('message', receive)),
      // A `data:` address has no origin that a message could name.
      send: (message) => Promise.resolve(frame.window?.postMessage(message, origin === 'null' ? '*' : origin)),
      close: () => {
        window.removeEventListener('message', receive);
        return Promise.resolve(transport.onclose?.());
      },
    };
    return transport;
  }
}
