import { tool } from '@langchain/core/tools';
import { MemorySaver, MessagesAnnotation, StateGraph } from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import { z } from 'zod';
import { withModel } from '../../support/scripted-openai.js';

for (const name of ['LANGSMITH_TRACING', 'LANGSMITH_TRACING_V2', 'LANGCHAIN_TRACING', 'LANGCHAIN_TRACING_V2'])
  Reflect.deleteProperty(process.env, name);

export const cityTool = (name, run) => tool(run, { name, description: name, schema: z.object({ city: z.string() }) });

export const weather = cityTool('weather', ({ city }) => {
  if (city === 'Atlantis') throw new Error('No such city');
  return `${city}: mild`;
});

/** A model that calls tools until it has an answer. A `review` node stands between the two. */
export function agentGraph(model, tools, { review = () => ({}), remembers = true } = {}) {
  return new StateGraph(MessagesAnnotation)
    .addNode('agent', async ({ messages }) => ({ messages: [await model.bindTools(tools).invoke(messages)] }))
    .addNode('review', review)
    .addNode('tools', new ToolNode(tools))
    .addEdge('__start__', 'agent')
    .addConditionalEdges('agent', toolsCondition, { tools: 'review', __end__: '__end__' })
    .addEdge('review', 'tools')
    .addEdge('tools', 'agent')
    .compile(remembers ? { checkpointer: new MemorySaver() } : {});
}

export const withChat = (steps, use, settings = {}, name = '') =>
  withModel(
    steps,
    ({ baseURL, apiKey }) =>
      use(new ChatOpenAI({ model: 'scripted', apiKey, maxRetries: 0, configuration: { baseURL }, ...settings })),
    name,
  );

export const THREAD = { configurable: { thread_id: 'one' } };
export const ask = (content) => ({ messages: [{ role: 'user', content }] });
