/** Registers the reader of OpenAI's Responses and Chat Completions APIs, and of its Agents SDK. */
import { readers } from '../registry.js';
import { OpenAiReader } from './reader.js';

readers.set('openai', (writer) => new OpenAiReader(writer));

export { toAgentsReply, toMcpApprovalResponse, type AgentsReply, type McpApprovalResponse } from './replies.js';
