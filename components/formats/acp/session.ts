import { asStepStatus } from '../../actions/plan.js';
import type { PlanAction } from '../../model/action.js';
import type { NoticeTopic } from '../../model/items.js';
import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { asFields, asList, asNumber, asText, asWords, type Fields } from '../../text/narrow.js';
import type { CallIds } from '../call-ids.js';
import { errorText } from '../json-rpc.js';
import { Calls } from './calls.js';
import { History, type Voice } from './history.js';
import { Prose, textIn } from './prose.js';
import { usageIn } from './usage.js';

const VOICES = new Map<string, Voice>([
  ['user_message', 'user'],
  ['agent_message', 'assistant'],
  ['agent_thought', 'thinking'],
]);

const STOPS = new Map<unknown, NoticeTopic>([
  ['cancelled', 'interrupt'],
  ['refusal', 'refusal'],
  ['max_tokens', 'limit'],
  ['max_turn_requests', 'limit'],
]);

const BOOKKEEPING = /^(?:available_commands|current_mode|session_info|prompt_suggestions|cursor)_update$/;

/** One conversation: the main agent's, or a subagent's. */
export class Session {
  readonly sessionId: string;
  readonly author: Author;
  readonly prose: Prose;
  readonly calls: Calls;
  model?: string;
  readonly #writer: TranscriptWriter;
  /** In dollars, for the whole session: now, and when the last turn ended. */
  #cost?: number;
  #costBefore?: number = 0;
  #lastPlan = '';
  /** The words so far of summaries and of other agents' messages. */
  readonly #notices = new Map<string, string>();

  constructor(writer: TranscriptWriter, ids: CallIds, sessionId: string, isSubagent: boolean) {
    this.#writer = writer;
    this.sessionId = sessionId;
    this.author = isSubagent ? { agentId: sessionId } : {};
    this.prose = new Prose(writer, this);
    this.calls = new Calls(writer, this, ids);
  }

  /** The agent is about to tell the session from its start. */
  startLoading(): void {
    this.prose.endTurn();
    this.prose.history = new History(this.#writer.items.filter(({ id }) => id.startsWith(`${this.sessionId}:`)));
    this.#costBefore = this.#cost;
  }

  endLoading(): void {
    this.prose.close();
    this.prose.history = undefined;
    this.#costBefore = this.#cost;
  }

  startTurn(name: string, prompt: unknown): void {
    this.prose.history = undefined;
    this.calls.isCancelling = false;
    this.prose.addPrompt(name, Array.isArray(prompt) ? prompt : [prompt]);
    this.#writer.startTurn(name);
  }

  endTurn(name: string, { stopReason, usage, error, background }: Fields): void {
    const writer = this.#writer;
    this.prose.endTurn();
    for (const { toolCallId } of asList(background).map(asFields)) {
      if (this.calls.has(toolCallId)) writer.addResult(this.calls.read(name, { toolCallId }), { status: 'background' });
    }
    writer.stop(this.author);
    const topic = STOPS.get(stopReason);
    if (error) this.notice(name, 'error', errorText(asFields(error)));
    else if (topic) this.notice(name, topic, topic === 'limit' ? asText(stopReason) : '');
    if (this.author.agentId !== undefined) return;
    const isKnown = this.#cost !== undefined && this.#costBefore !== undefined;
    const costUsd = isKnown ? Math.max(0, (this.#cost ?? 0) - (this.#costBefore ?? 0)) : undefined;
    this.#costBefore = this.#cost ?? this.#costBefore;
    writer.endTurn({ id: `${name}:end`, ...usageIn(usage), costUsd, model: this.model });
  }

  readSettings({ models, configOptions, modelId }: Fields): void {
    const option = asList(configOptions)
      .map(asFields)
      .find(({ category }) => category === 'model');
    this.model = asText(option?.currentValue ?? asFields(models).currentModelId ?? modelId) ?? this.model;
  }

  notice(id: string, topic: NoticeTopic, text?: string, sender?: string): void {
    this.prose.close();
    this.#writer.addNotice({ id, topic, text, sender, ...this.author });
  }

  readCall(name: string, update: Fields): string {
    if (!this.calls.has(update.toolCallId) || update.sessionUpdate === 'tool_call') this.prose.endTurn();
    return this.calls.read(name, update, this.prose.history !== undefined);
  }

  readUpdate(name: string, update: Fields): void {
    const type = asText(update.sessionUpdate) ?? '';
    const { content, messageId } = update;
    const voice = VOICES.get(type.replace(/_chunk$/, ''));
    if (voice && type.endsWith('_chunk')) return this.prose.addChunk(name, voice, [content], messageId);
    if (voice) return Array.isArray(content) ? this.prose.setMessage(name, voice, content, messageId) : undefined;
    switch (type) {
      case 'tool_call_content_chunk':
        return this.calls.addContent(name, update);
      case 'terminal_update':
      case 'terminal_output_chunk':
        return this.calls.readTerminal(update.terminalId, update);
      case 'plan':
      case 'plan_update':
      case 'plan_removed':
        return this.#readPlan(name, asFields(update.plan ?? update));
      case 'usage_update': {
        const { amount, currency } = asFields(update.cost);
        if (currency === 'USD') this.#cost = asNumber(amount) ?? this.#cost;
        return;
      }
      case 'config_option_update':
        return this.readSettings(update);
      case 'state_update':
        if (update.state === 'running') this.#writer.startTurn(name);
        else if (update.state === 'idle' && update.stopReason) this.endTurn(name, update);
        else if (update.state === 'idle') this.#writer.stop(this.author, () => true);
        return;
      case 'replay_complete':
        return this.endLoading();
      default:
        if (!BOOKKEEPING.test(type)) this.#readNotice(name, type, update);
    }
  }

  #readNotice(name: string, type: string, update: Fields): void {
    const { severity, title, description, status, error } = update;
    if (type === 'notice') {
      const text = [asWords(title), asWords(description)].filter(Boolean).join('\n');
      return this.notice(name, severity === 'error' ? 'error' : 'info', text);
    }
    const isCompaction = type.startsWith('compaction_');
    if (!isCompaction && !type.startsWith('session_message')) {
      this.prose.close();
      return this.#writer.writeData({ id: name, label: type || 'update', value: update, ...this.author });
    }
    const id = `${this.sessionId}:notice:${asText(update.compactionId ?? update.messageId) ?? name}`;
    const piece = textIn([update.summary ?? update.content].flat());
    const before = this.#notices.get(id) ?? '';
    const text = type.endsWith('_chunk') ? before + piece : piece || before;
    this.#notices.set(id, text);
    if (status === 'failed') return this.notice(id, 'error', asWords(error));
    if (isCompaction) return status === 'completed' ? this.notice(id, 'compaction', text) : undefined;
    // A notice's text cannot grow, so it is written anew.
    const shown = this.#writer.item(id);
    const known = shown?.kind === 'notice' ? shown : undefined;
    if (known && !known.text.startsWith(text)) this.#writer.remove(id);
    this.notice(id, 'agent-message', text, asText(update.senderSessionId) ?? known?.sender);
  }

  /** Each version of the plan is a step of the run, as it is where a tool writes the plan. */
  #readPlan(id: string, plan: Fields): void {
    const steps = asList(plan.entries)
      .map(asFields)
      .map(({ content, status }) => ({ text: asWords(content) ?? '', status: asStepStatus(status) ?? 'pending' }));
    const action: PlanAction =
      plan.type === 'markdown' ? { kind: 'plan', markdown: asText(plan.content) } : { kind: 'plan', steps };
    const told = JSON.stringify(action);
    if (told === this.#lastPlan || this.prose.history?.isAhead) return;
    this.#lastPlan = told;
    this.prose.close();
    this.#writer.writeCall({ id, name: 'plan', input: plan, action, ...this.author });
    this.#writer.addResult(id, {});
  }
}
