import type { ReactiveController, ReactiveControllerHost } from 'lit';
import '../../language/en/views.js';
import type { Item } from '../../model/items.js';
import { ChangesDigest } from '../../queries/changed-files.js';
import { LiveDigest, type Digest, type Run } from '../../queries/digest.js';
import { PlanDigest } from '../../queries/plan.js';
import { statedIn } from '../../queries/usage.js';
import type { Transcript } from '../../transcript/transcript.js';

export const VIEWS = ['changes', 'timeline', 'usage', 'outline', 'plan'] as const;

export type View = (typeof VIEWS)[number];

/** A live run's tabs are looked at again no more often than this. */
const RECOUNT_MS = 200;

class Contents implements Digest {
  readonly changes: ChangesDigest;
  readonly plan: PlanDigest;
  readonly prompts = new Set<Item>();
  hasCalls = false;
  readonly #run: Run;

  constructor(run: Run) {
    this.#run = run;
    this.changes = new ChangesDigest(run);
    this.plan = new PlanDigest(run);
  }

  take(item: Item): void {
    this.changes.take(item);
    this.plan.take(item);
    this.hasCalls ||= item.kind === 'call';
    if (item.kind === 'message' && item.from === 'user' && !this.#run.ownerOf(item)) this.prompts.add(item);
  }
}

/** Knows which views have something to show of a run, without making them. */
export class OfferedViews implements ReactiveController {
  views: readonly View[] = [];
  changedFiles = 0;
  readonly #host: ReactiveControllerHost & HTMLElement & { readonly transcript?: Transcript };
  #followed?: { readonly transcript: Transcript; readonly live: LiveDigest<Contents>; readonly stop: () => void };
  #timer?: ReturnType<typeof setTimeout>;

  constructor(host: ReactiveControllerHost & HTMLElement & { readonly transcript?: Transcript }) {
    (this.#host = host).addController(this);
  }

  hostConnected(): void {
    this.#host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#follow(undefined);
  }

  hostUpdate(): void {
    this.#follow(this.#host.isConnected ? this.#host.transcript : undefined);
    if (!this.#followed) return void (this.views = []);
    const { usage } = this.#followed.transcript;
    const { changes, plan, prompts, hasCalls } = this.#followed.live.digest;
    this.changedFiles = changes.histories.length;
    const hasContent: Record<View, boolean> = {
      changes: this.changedFiles > 0,
      timeline: hasCalls,
      usage: statedIn([usage]).length > 0,
      // The outline of a single turn would only repeat the header.
      outline: Math.max(prompts.size, usage.byTurn.length) > 1,
      plan: plan.steps.length > 0,
    };
    this.views = VIEWS.filter((view) => hasContent[view]);
  }

  #follow(transcript: Transcript | undefined): void {
    if (transcript === this.#followed?.transcript) return;
    this.#followed?.stop();
    this.#followed = undefined;
    if (!transcript) return;
    const live = new LiveDigest(transcript, (run) => new Contents(run));
    const stop = transcript.subscribe((change) => live.note(change) && this.#recountSoon());
    this.#followed = { transcript, live, stop };
  }

  #recountSoon(): void {
    if (this.#timer !== undefined) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#host.requestUpdate();
    }, RECOUNT_MS);
  }
}
