import { latestOf, type ResultSource } from '../../context/pairing.js';
import { mayBeAsked } from '../../queries/tally.js';
import type { Status } from '../../model/items.js';
import type { NestedApproval } from '../../context/enclosing-call.js';

/** The results and approvals that are nested in one call. */
export class CallLinks {
  readonly #host: { requestUpdate(): void };
  #results: readonly ResultSource[] = [];
  #approvals: readonly NestedApproval[] = [];

  constructor(host: { requestUpdate(): void }) {
    this.#host = host;
  }

  get result(): ResultSource | undefined {
    return latestOf(this.#results);
  }

  isPendingAt(status: Status): boolean {
    return mayBeAsked(status) && this.#approvals.some(({ decision }) => !decision);
  }

  /** The status of a call whose author set none. */
  statusWith(source: ResultSource | undefined): Status {
    if (source && !source.result.error) return 'done';
    if (this.#approvals.at(-1)?.decision === 'deny') return 'denied';
    if (source) return 'error';
    return this.isPendingAt('running') ? 'awaiting' : 'running';
  }

  addResult(result: ResultSource): () => void {
    this.#results = [...this.#results, result];
    this.#host.requestUpdate();
    return () => {
      this.#results = this.#results.filter((other) => other !== result);
      this.#host.requestUpdate();
    };
  }

  addApproval(approval: NestedApproval): () => void {
    this.#approvals = [...this.#approvals, approval];
    this.#host.requestUpdate();
    return () => {
      this.#approvals = this.#approvals.filter((other) => other !== approval);
      this.#host.requestUpdate();
    };
  }

  updateResults(): void {
    for (const result of this.#results) result.requestUpdate();
  }

  updateApprovals(): void {
    for (const approval of this.#approvals) approval.requestUpdate();
  }
}
