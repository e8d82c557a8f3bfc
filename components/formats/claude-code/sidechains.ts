import { asFields, asText, type Fields } from '../../text/narrow.js';
import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { blocksOf } from '../anthropic/blocks.js';

const MAIN: Author = {};

function enqueue(queues: Map<string, string[]>, key: string, id: string): void {
  const queue = queues.get(key);
  if (queue) queue.push(id);
  else queues.set(key, [id]);
}

/** Finds the call behind each subagent of a saved log. A prompt gives a guess, and an agent id the answer. */
export class Sidechains {
  readonly #writer: TranscriptWriter;
  readonly #chainsByRecord = new Map<string, string>();
  readonly #agents = new Set<string>();
  readonly #calls = new Set<string>();
  readonly #certain = new Set<string>();
  readonly #claimed = new Set<string>();
  readonly #callsByPrompt = new Map<string, string[]>();
  readonly #agentsByPrompt = new Map<string, string[]>();

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
  }

  authorOf(record: Fields): Author {
    const parentId = asText(record.parent_tool_use_id);
    if (parentId) return { parentId };
    if (record.isSidechain !== true) return MAIN;
    const uuid = asText(record.uuid) ?? '';
    const ownId = asText(record.agentId);
    const agentId =
      ownId ?? this.#chainsByRecord.get(asText(record.parentUuid) ?? '') ?? asText(record.parentUuid) ?? uuid;
    if (!ownId) this.#chainsByRecord.set(uuid, agentId);
    if (!this.#agents.has(agentId) && (record.type === 'user' || record.type === 'assistant'))
      this.#open(agentId, record);
    return { agentId };
  }

  noteCall(callId: string, input: unknown): void {
    const prompt = asText(asFields(input).prompt);
    if (prompt === undefined || this.#calls.has(callId)) return;
    this.#calls.add(callId);
    enqueue(this.#callsByPrompt, prompt, callId);
    this.#guess(prompt);
  }

  /** An agent that is resumed by a later call stays under its first. */
  link(agentId: string, callId: string): void {
    if (this.#certain.has(agentId)) return;
    this.#certain.add(agentId);
    this.#claimed.add(callId);
    this.#writer.linkAgent(agentId, { callId });
  }

  #open(agentId: string, record: Fields): void {
    this.#agents.add(agentId);
    const prompt = record.type === 'user' ? asText(blocksOf(asFields(record.message).content)[0]?.text) : undefined;
    this.#writer.linkAgent(agentId, { title: /\S.{0,119}/.exec(prompt ?? '')?.[0] ?? agentId });
    if (prompt === undefined) return;
    enqueue(this.#agentsByPrompt, prompt, agentId);
    this.#guess(prompt);
  }

  #guess(prompt: string): void {
    const calls = this.#callsByPrompt.get(prompt) ?? [];
    const agents = this.#agentsByPrompt.get(prompt) ?? [];
    while (calls[0] !== undefined && this.#claimed.has(calls[0])) calls.shift();
    while (agents[0] !== undefined && this.#certain.has(agents[0])) agents.shift();
    if (calls.length && agents.length) this.#writer.linkAgent(agents.shift() ?? '', { callId: calls.shift() });
  }
}
