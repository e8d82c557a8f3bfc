import type { Action, PlanAction, PlanStep } from '../model/action.js';
import type { Call, Item, Status } from '../model/items.js';
import { digestOf, type Digest, type Run } from './digest.js';

export interface CurrentStep {
  readonly text: string;
  readonly status: NonNullable<PlanStep['status']>;
}

/** A step, with the call that last changed it. */
export interface TrackedStep extends CurrentStep {
  readonly callId: string;
  /** All that names a step whose `text` the run never gave. */
  readonly id?: string;
}

const WITHOUT_EFFECT: readonly Status[] = [
  'streaming',
  'awaiting',
  'queued',
  'error',
  'denied',
  'skipped',
  'interrupted',
];

const effectOf = ({ action, status }: Call): PlanAction | undefined =>
  action.kind === 'plan' && action.steps && !WITHOUT_EFFECT.includes(status) ? action : undefined;

/** A change to a step may name it only by the id that an earlier call gave it. */
export class StepTitles {
  readonly #byId = new Map<string, string>();

  /** Notes the titles that an action gives. If it lacks any, returns it with those that are known. */
  fillIn(action: Action): Action | undefined {
    if (action.kind !== 'plan' || !action.steps) return undefined;
    for (const { id, text } of action.steps) if (id && text) this.#byId.set(id, text);
    if (action.steps.every(({ text }) => text)) return undefined;
    const steps = action.steps.map((step) => ({ ...step, text: step.text || (this.#byId.get(step.id ?? '') ?? '') }));
    return { ...action, steps };
  }

  clear(): void {
    this.#byId.clear();
  }
}

/** The main agent's to-do list. A subagent's list is its own, and a rewound turn's is void. */
export class PlanDigest implements Digest {
  readonly #run: Run;
  readonly #calls: Call[] = [];
  readonly #known = new Set<Call>();
  #steps?: TrackedStep[];

  constructor(run: Run) {
    this.#run = run;
  }

  get steps(): readonly TrackedStep[] {
    return (this.#steps ??= this.#replay());
  }

  take(item: Item): void {
    if (item.kind !== 'call' || item.action.kind !== 'plan' || this.#run.ownerOf(item)) return;
    if (!this.#known.has(item)) this.#calls.push(item);
    this.#known.add(item);
    this.#steps = undefined;
  }

  /** From the last call that gave the whole list. */
  #replay(): TrackedStep[] {
    const start = this.#calls.findLastIndex((call) => effectOf(call) && !effectOf(call)?.merges);
    const steps = new Map<unknown, TrackedStep>();
    for (const call of this.#calls.slice(Math.max(start, 0))) {
      const action = effectOf(call);
      for (const step of action?.steps ?? []) {
        const key = step.id ?? step;
        const { text = '', status = 'pending' } = steps.get(key) ?? {};
        // Where tasks are changed one at a time, cancelling one is how it leaves the list.
        if (action?.merges && step.status === 'cancelled') steps.delete(key);
        else steps.set(key, { id: step.id, text: step.text || text, status: step.status ?? status, callId: call.id });
      }
    }
    return [...steps.values()];
  }
}

/** The latest steps of the agent's to-do list, whichever tool it keeps them with. */
export const currentPlan = (transcript: Run): CurrentStep[] =>
  digestOf(transcript, new PlanDigest(transcript)).steps.map(({ id = '', text, status }) => ({
    text: text || `#${id}`,
    status,
  }));
