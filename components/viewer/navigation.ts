/** Which sessions are open, as the address says, and the files that the reader has picked. */
import { addressOf } from '../export/address.js';
import { problemOf, worded } from '../language/wording.js';
import type { Problem } from '../model/items.js';
import type { Progress } from '../sessions/read.js';
import { asFields, asList } from '../text/narrow.js';
import { FollowedRun } from './followed-run.js';
import type { OpenRun } from './open-run.js';
import { sampleFiles, type PickedFile } from './picked-files.js';
import { isPicked, PickedSessions } from './picked-sessions.js';
import { SAMPLES } from './samples.js';

interface Wanted {
  /** One session, or two to compare. */
  readonly ids: readonly string[];
  readonly sample: string;
}

interface Job extends Progress {
  readonly signal: AbortSignal;
}

/** The name of a picked file is kept in the history's state, since a reload would send an address to the page's host. */
function wantedNow(): Wanted {
  const query = new URLSearchParams(location.search);
  const kept = asList(asFields(history.state).sessions).map(String);
  return { ids: (kept.length ? kept : query.getAll('session')).slice(0, 2), sample: query.get('sample') ?? '' };
}

function write({ ids, sample }: Wanted, itemId?: string): void {
  const address = new URL(location.href);
  for (const name of ['session', 'sample']) address.searchParams.delete(name);
  if (sample) address.searchParams.set('sample', sample);
  const isNamed = !ids.some(isPicked);
  for (const id of isNamed ? ids : []) address.searchParams.append('session', id);
  address.hash = itemId ? addressOf(itemId) : '';
  history.pushState(isNamed || sample ? null : { sessions: ids }, '', address);
}

export class Navigation {
  runs: readonly OpenRun[] = [];
  picked?: PickedSessions;
  /** Why the files that were last picked, or some of them, were not opened. A problem with no source is of them all. */
  refused: readonly Problem[] = [];
  readonly #hasServer: boolean;
  readonly #onChange: () => void;
  #shown = '';
  #progress?: number | undefined;
  #reading = new AbortController();
  #following = new AbortController();

  constructor(hasServer: boolean, signal: AbortSignal, onChange: () => void) {
    this.#hasServer = hasServer;
    this.#onChange = onChange;
    addEventListener('popstate', () => this.#goToAddress(), { signal });
    signal.addEventListener('abort', () => this.#close());
    this.#goToAddress();
  }

  /** From 0 to 1, while anything is being read. */
  get progress(): number | undefined {
    return this.#progress ?? this.runs.find(({ progress }) => progress !== undefined)?.progress;
  }

  /** Says whether those sessions were open already. */
  open(ids: readonly string[], itemId?: string): boolean {
    const isOpen = JSON.stringify(ids) === JSON.stringify(this.runs.map(({ id }) => id));
    if (!isOpen || itemId) write(isOpen ? wantedNow() : { ids, sample: '' }, itemId);
    if (!isOpen) this.reopen();
    return isOpen;
  }

  openSample(sample: string): void {
    write({ ids: [], sample });
    this.reopen();
  }

  /** Reads what the address names, from the start. */
  reopen(): void {
    const wanted = wantedNow();
    const { ids, sample } = wanted;
    const { signal } = this.#close();
    this.#shown = JSON.stringify(wanted);
    void this.#read(async (job) => {
      const recording = Object.hasOwn(SAMPLES, sample) ? SAMPLES[sample] : undefined;
      const picked = recording ? await PickedSessions.among(await sampleFiles(recording), job) : this.picked;
      const runs: OpenRun[] = [];
      for (const id of recording ? (picked?.sessions.keys() ?? []) : ids) {
        const isServed = this.#hasServer && !isPicked(id);
        const run = isServed ? new FollowedRun(id, signal, this.#onChange) : await picked?.open(id, job);
        if (run) runs.push(run);
      }
      job.signal.throwIfAborted();
      this.picked = picked;
      this.runs = runs;
    });
  }

  pick(picking: PickedFile[] | Promise<PickedFile[]>): Promise<void> {
    return this.#read(async (job) => {
      const files = await picking;
      if (files.length === 0) return;
      const picked = await PickedSessions.among(files, job);
      const [current] = this.runs;
      const [id] = current && picked.sessions.has(current.id) ? [current.id] : picked.sessions.keys();
      const run = id === undefined ? undefined : await picked.open(id, job);
      job.signal.throwIfAborted();
      this.refused = picked.refused;
      // Files with nothing to show are named, and the open run stays.
      if (!run || (!run.transcript && picked.sessions.size < 2))
        return void (this.refused = [...(run?.problems ?? []), ...picked.refused]);
      this.#following.abort();
      if (run.id !== current?.id) write({ ids: [run.id], sample: '' });
      this.#shown = JSON.stringify(wantedNow());
      this.picked = picked;
      this.runs = [run];
    });
  }

  #goToAddress(): void {
    if (JSON.stringify(wantedNow()) !== this.#shown) this.reopen();
  }

  #close(): AbortController {
    this.#reading.abort();
    this.#following.abort();
    this.runs = this.refused = [];
    return (this.#following = new AbortController());
  }

  /** Runs a job in place of the one under way. */
  async #read(job: (given: Job) => Promise<void>): Promise<void> {
    this.#reading.abort();
    const { signal } = (this.#reading = new AbortController());
    const onProgress = (share?: number): void => {
      if (signal.aborted) return;
      this.#progress = share;
      this.#onChange();
    };
    onProgress(0);
    await job({ signal, onProgress }).catch(() => {
      if (!signal.aborted) this.refused = [problemOf(worded('problemFileChanged'))];
    });
    onProgress(undefined);
  }
}
