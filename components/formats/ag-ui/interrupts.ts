import type { Action } from '../../model/action.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { asFields, asText, type Fields } from '../../text/narrow.js';
import type { Conversation } from '../snapshot/conversation.js';
import { agentOf } from './event-fields.js';

/** What a run stops to ask, and the answers that the next one starts with. The schema of an answer is the app's to keep to. */
export class Interrupts {
  readonly #writer: TranscriptWriter;
  readonly #conversation: Conversation;
  readonly #asked = new Map<unknown, { readonly callId: string; readonly isStandIn: boolean }>();

  constructor(writer: TranscriptWriter, conversation: Conversation) {
    this.#writer = writer;
    this.#conversation = conversation;
  }

  /** One that is about no call is drawn as a call of its own: a question, if it asks for input. Returns the call's id. */
  ask(interrupt: Fields): string {
    const { toolCallId, message, reason, metadata } = interrupt;
    const requestId = asText(interrupt.id) ?? '';
    const named = typeof toolCallId === 'string' ? this.#conversation.latestCall(toolCallId) : undefined;
    const callId = named ?? requestId;
    const isStandIn = named === undefined;
    const isQuestion = reason === 'input_required' && isStandIn;
    const question: Action = { kind: 'ask', questions: [{ text: asText(message) ?? '', choices: [] }] };
    if (!this.#writer.calls.has(callId)) {
      const call = { name: asText(reason) ?? '', action: isQuestion ? question : undefined, metadata };
      this.#writer.writeCall({ id: this.#conversation.accompany(callId), agentId: agentOf(interrupt), ...call });
    }
    this.#writer.requestApproval(callId, { requestId, description: isQuestion ? undefined : asText(message) });
    this.#asked.set(requestId, { callId, isStandIn });
    return callId;
  }

  resume({ interruptId, status, payload }: Fields): void {
    const isAsked = ({ approval }: { approval?: { requestId: string } }): boolean =>
      approval?.requestId === interruptId;
    // A saved transcript may hold the request.
    const callId = this.#asked.get(interruptId)?.callId ?? [...this.#writer.calls.values()].find(isAsked)?.id;
    if (callId === undefined || typeof interruptId !== 'string') return;
    const { approved, reason } = asFields(payload);
    const isRefused = payload === false || approved === false;
    const decision = status === 'cancelled' ? status : isRefused ? 'deny' : 'allow';
    this.#writer.decide(callId, { decision, reason: asText(reason) });
    if (callId === interruptId && this.#asked.get(interruptId)?.isStandIn !== false && decision === 'allow')
      this.#writer.addResult(callId, { content: payload });
  }
}
