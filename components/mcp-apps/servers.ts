/** The page's MCP servers: their tools, their views, and which of them a call belongs to. */
import { otherAction } from '../actions/other.js';
import type { RenderedCall } from '../renderers/renderer.js';
import { asFields, asList, asText, type Fields } from '../text/narrow.js';

/** What is used of a connected `Client` of the MCP SDK. */
export interface McpClient {
  listTools(params?: { cursor?: string }): Promise<unknown>;
  callTool(params: { name: string; arguments?: Record<string, unknown> }): Promise<unknown>;
  readResource(params: { uri: string }): Promise<unknown>;
  getServerVersion?(): { name: string } | undefined;
}

/** A tool that has a view. */
export interface AppTool {
  readonly server: Server;
  readonly name: string;
  readonly uri: string;
  /** As the server lists it. */
  readonly definition: Fields;
}

/** A server that never stops giving cursors is not followed for ever. */
const MOST_PAGES = 100;

export const uiMetaOf = (described: unknown): Fields => asFields(asFields(asFields(described)._meta).ui);

/** Agents put `_` for what a tool's name may not hold. */
const asAgentsSpell = (name: string): string => name.replace(/[^\w-]/g, '_');

const wordsOf = (name: string): string[] => name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [name];

export class Server {
  readonly client: McpClient;
  readonly #givenName: string | undefined;
  readonly #onTools: () => void;
  #tools?: ReadonlyMap<string, Fields>;
  #listing?: Promise<void>;

  constructor(client: McpClient, givenName: string | undefined, onTools: () => void) {
    this.client = client;
    this.#givenName = givenName;
    this.#onTools = onTools;
  }

  get name(): string {
    return this.#givenName ?? this.client.getServerVersion?.()?.name ?? '';
  }

  /** It has answered, or failed to, at least once. */
  get isListed(): boolean {
    return this.#tools !== undefined;
  }

  /** A client that the page did not name goes by any words of its server's own name, as "budget" for "Budget Server". */
  isNamed(name: string): boolean {
    if (this.#givenName !== undefined) return name === this.#givenName || name === asAgentsSpell(this.#givenName);
    const own = wordsOf(this.name);
    return wordsOf(name).every((word) => own.includes(word));
  }

  toolNamed(name: string): Fields | undefined {
    return this.#tools?.get(name) ?? [...(this.#tools ?? [])].find(([own]) => asAgentsSpell(own) === name)?.[1];
  }

  listTools(): Promise<void> {
    return (this.#listing ??= this.#readTools().then((tools) => {
      this.#tools = tools ?? this.#tools ?? new Map();
      this.#listing = undefined;
      this.#onTools();
    }));
  }

  /** Calls a tool for a view, if the server offers it to apps. */
  async callForView(name: string, input: Record<string, unknown> | undefined): Promise<unknown> {
    if (!this.#tools?.has(name)) await this.listTools();
    const tool = this.#tools?.get(name);
    const { visibility = ['app'] } = uiMetaOf(tool);
    if (!tool || !asList(visibility).includes('app'))
      throw new Error(`The tool "${name}" is not available to this app.`);
    return this.client.callTool({ name, arguments: input });
  }

  async #readTools(): Promise<Map<string, Fields> | undefined> {
    const tools = new Map<string, Fields>();
    let cursor: string | undefined;
    try {
      for (let page = 0; page === 0 || (cursor && page < MOST_PAGES); page++) {
        const listed = asFields(await this.client.listTools(cursor ? { cursor } : undefined));
        for (const tool of asList(listed.tools).map(asFields)) tools.set(asText(tool.name) ?? '', tool);
        cursor = asText(listed.nextCursor);
      }
      return tools;
    } catch (error) {
      console.warn(`The tools of the MCP server "${this.name}" could not be listed, so it shows no apps.`, error);
      return undefined;
    }
  }
}

function appToolOf(server: Server, definition: Fields | undefined): AppTool | undefined {
  const uri = asText(uiMetaOf(definition).resourceUri ?? asFields(definition?._meta)['ui/resourceUri']);
  return definition && uri ? { server, name: asText(definition.name) ?? '', uri, definition } : undefined;
}

const isClient = (value: unknown): value is McpClient => typeof asFields(value).listTools === 'function';

export class Servers {
  readonly #all: readonly Server[];
  /** The names that no server knew. Each has the tools listed once more, since a server may have added it. */
  readonly #missed = new Set<string>();

  constructor(client: unknown, onTools: () => void) {
    const given = isClient(client) ? [[undefined, client] as const] : Object.entries(asFields(client));
    this.#all = given.flatMap(([name, each]) => (isClient(each) ? new Server(each, name, onTools) : []));
    if (given.length === 0 || this.#all.length < given.length)
      throw new TypeError('enableMcpApps needs `client`: a connected MCP client, or an object of them by server name.');
    for (const server of this.#all) void server.listTools();
  }

  /** A view gets the call's input and result, so a call whose server is in doubt gets none. */
  toolFor({ name, action }: RenderedCall): AppTool | undefined {
    const named = action.kind === 'other' && action.server ? action : otherAction(name);
    // A server must not get an agent's own commands and files by naming a tool "Bash" or "Read".
    if (!named.server && (action.kind !== 'other' || action.purpose || action.managesTask)) return undefined;
    const tool = named.tool ?? name;
    const candidates = this.#all.filter((server) => !named.server || server.isNamed(named.server));
    if (!candidates.every((server) => server.isListed)) return undefined;
    const [owner, rival] = candidates.filter((server) => server.toolNamed(tool));
    if (owner) return rival ? undefined : appToolOf(owner, owner.toolNamed(tool));
    this.#noteMiss(named.server, tool, candidates);
    return undefined;
  }

  #noteMiss(serverName: string | undefined, tool: string, candidates: readonly Server[]): void {
    const key = JSON.stringify([serverName, tool]);
    if (this.#missed.has(key) || !this.#all.every((server) => server.isListed)) return;
    this.#missed.add(key);
    for (const server of candidates) void server.listTools();
    if (candidates.length === 0 && this.#all.some((server) => appToolOf(server, server.toolNamed(tool))))
      console.warn(
        `"${tool}" shows no app, because no client is named "${serverName}". If one is that server, pass client: { "${serverName}": client }.`,
      );
  }
}
