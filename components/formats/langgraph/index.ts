/** Registers the reader of LangChain's messages and of LangGraph's streams. */
import { readers } from '../registry.js';
import { LangGraphReader } from './reader.js';

readers.set('langgraph', (writer) => new LangGraphReader(writer));

export { toLangGraphReply, type LangGraphReply } from './reply.js';
