/** A real MCP server that runs in the page, so that the built demo needs no back end. */
import { Client } from '@modelcontextprotocol/client';
import { registerAppResource, registerAppTool, RESOURCE_MIME_TYPE } from '@modelcontextprotocol/ext-apps/server';
import { InMemoryTransport, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import view from './sales-view.htm?raw';

const VIEW = 'ui://shop/sales';
const DAILY_ORDERS = [42, 38, 51, 47, 66, 83, 59];

function salesOf({ week }: { week: number }) {
  const orders = DAILY_ORDERS.map((usual, day) => usual + ((week * 7 + day * week * 5) % 23) - 11);
  const structuredContent = { week, orders };
  return { content: [{ type: 'text' as const, text: JSON.stringify(structuredContent) }], structuredContent };
}

export async function connectToShop(): Promise<Client> {
  const server = new McpServer({ name: 'shop', version: '1.0.0' });
  const inputSchema = z.object({ week: z.number().int().min(1).max(52) });
  registerAppTool(server, 'weekly_sales', { inputSchema, _meta: { ui: { resourceUri: VIEW } } }, salesOf);
  registerAppResource(server, 'Sales', VIEW, {}, () => ({
    contents: [{ uri: VIEW, mimeType: RESOURCE_MIME_TYPE, text: view }],
  }));
  const client = new Client({ name: 'demo', version: '1.0.0' });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  return client;
}
