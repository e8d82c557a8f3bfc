import type { Usage } from '../model/items.js';
import { addUsage } from '../model/usage-sums.js';
import type { TranscriptWriter } from '../model/writer.js';
import { withoutGaps } from '../text/narrow.js';

/** One request to the model. */
export interface Step {
  readonly id: string;
  /** The subagent that made it. */
  readonly agentId?: string;
  readonly model?: string;
  readonly usage?: Usage;
  /** When its turn began, for a turn whose prompt is not in the source. */
  readonly startedAt?: number;
  readonly endedAt?: number;
}

/** A turn of the main agent, or the work of one subagent. */
interface Account {
  /** Steps whose model is not known are under the empty name. */
  readonly byModel: Map<string, Usage>;
  /** For a subagent: the account of the step that started it. */
  parent?: Account;
  lastStepId?: string;
  startedAt?: number;
  endedAt?: number;
  /** The id of the item that shows a turn's end. */
  shownAs?: string;
}

/** Ends turns for sources that give usage step by step. A subagent's steps count for the turn that started it. */
export class TurnTally {
  readonly #writer: TranscriptWriter;
  readonly #steps = new Map<string, { readonly account: Account; model: string; usage: Usage }>();
  readonly #agents = new Map<string, Account>();
  readonly #prompts = new Set<string>();
  #turn: Account = { byModel: new Map() };

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
  }

  /** The open turn has a step. */
  get isUnderWay(): boolean {
    return this.#turn.lastStepId !== undefined;
  }

  /** A prompt ends the turn before it, unless it is a replay. True if it did. */
  begin(promptId: string, startedAt: number | undefined): boolean {
    if (this.#prompts.has(promptId)) return false;
    this.#prompts.add(promptId);
    this.end();
    this.#turn.startedAt = startedAt;
    return true;
  }

  /** What is told of a step replaces what was told of it before. */
  count({ id, agentId, model, usage, startedAt, endedAt }: Step): void {
    let step = this.#steps.get(id);
    if (!step) {
      if (agentId === undefined) this.resume();
      step = { account: agentId === undefined ? this.#turn : this.#agent(agentId), model: '', usage: {} };
      step.account.lastStepId = id;
      this.#steps.set(id, step);
    }
    const { account } = step;
    this.#reopenIfRemoved(account);
    account.startedAt ??= startedAt;
    if (endedAt !== undefined) account.endedAt = Math.max(endedAt, account.endedAt ?? endedAt);
    if (usage) this.#add(account, step.model, step.usage, -1);
    step.model ||= model ?? '';
    if (usage) this.#add(account, step.model, (step.usage = usage));
  }

  link(agentId: string, stepId: string): void {
    const agent = this.#agent(agentId);
    const parent = this.#steps.get(stepId)?.account;
    if (!parent || agent.parent) return;
    for (let above: Account | undefined = parent; above; above = above.parent) if (above === agent) return;
    agent.parent = parent;
    for (const [model, usage] of agent.byModel) this.#add(parent, model, usage);
  }

  /** Whether the open turn has come as far as this step and no further, which tells news from a replay. */
  isAt(stepId: string | undefined): boolean {
    return stepId !== undefined && this.#turn.lastStepId === stepId;
  }

  /** Shows the turn as ended, where the source does not say whether it is. A further step takes that back. */
  pause(): void {
    const turn = this.#turn;
    if (turn.lastStepId === undefined) return;
    turn.shownAs = `turn:${turn.lastStepId}`;
    this.#show(turn);
  }

  resume(): void {
    if (this.#turn.shownAs !== undefined) this.#writer.remove(this.#turn.shownAs);
    this.#turn.shownAs = undefined;
  }

  end(): void {
    this.pause();
    this.#turn = { byModel: new Map() };
  }

  /** A turn that the app has removed is being told again, and is to end again. */
  #reopenIfRemoved(turn: Account): void {
    if (turn.shownAs === undefined || this.#writer.item(turn.shownAs)) return;
    if (turn !== this.#turn && this.isUnderWay) return;
    turn.shownAs = undefined;
    this.#turn = turn;
  }

  #agent(agentId: string): Account {
    let account = this.#agents.get(agentId);
    if (!account) this.#agents.set(agentId, (account = { byModel: new Map() }));
    return account;
  }

  #add(to: Account, model: string, usage: Usage, sign: 1 | -1 = 1): void {
    for (let account: Account | undefined = to; account; account = account.parent) {
      account.byModel.set(model, addUsage(account.byModel.get(model) ?? {}, usage, sign));
      if (sign > 0) this.#show(account);
    }
  }

  #show({ shownAs: id, byModel, startedAt, endedAt }: Account): void {
    if (id === undefined) return;
    const used = [...byModel].filter(([, usage]) => Object.values(usage).some(Boolean));
    const fields = withoutGaps({
      id,
      startedAt,
      endedAt,
      durationMs:
        startedAt !== undefined && endedAt !== undefined && endedAt >= startedAt ? endedAt - startedAt : undefined,
      ...used.reduce<Usage>((sum, [, usage]) => addUsage(sum, usage), {}),
      byModel: used.length && used.every(([model]) => model) ? Object.fromEntries(used) : undefined,
    });
    if (!this.#writer.endTurn(fields)) this.#writer.reviseTurn(fields);
  }
}
