import type { Transcript } from '../../transcript/transcript.js';
import { ChangesDigest } from '../changed-files.js';
import { LiveDigest } from '../digest.js';
import { changesOf, compareFiles, type ComparedFile } from './files.js';
import { alignSteps, stepsOf, type Alignment, type Step } from './steps.js';
import { compareTotals, type ComparedTotal } from './totals.js';

export interface Compared {
  /** The folder that each run's paths are relative to. */
  readonly folders: readonly [string | undefined, string | undefined];
  readonly totals: readonly ComparedTotal[];
  readonly files: readonly ComparedFile[];
  readonly alignment: Alignment;
}

/** One run, as it was when it was last compared. */
class Side {
  readonly run: Transcript;
  readonly changes: LiveDigest<ChangesDigest>;
  steps: readonly Step[] = [];

  constructor(run: Transcript) {
    this.run = run;
    this.changes = new LiveDigest(run, (each) => new ChangesDigest(each));
  }

  /** Says whether the steps now do anything else than before. A result changes how one went, and not what it did. */
  readSteps(cwd: string | undefined): boolean {
    const before = this.steps;
    this.steps = stepsOf(this.run, cwd);
    const isAsBefore = ({ call, exact }: Step, at: number): boolean =>
      before[at]?.call === call && before[at].exact === exact;
    return this.steps.length !== before.length || !this.steps.every(isAsBefore);
  }
}

/** Keeps the comparison of two runs up to date, and lines their steps up again only when those have changed. */
export class Comparison {
  readonly runs: readonly [Transcript, Transcript];
  readonly #sides: readonly [Side, Side];
  #compared?: Compared;
  #isStale = true;

  constructor(runs: readonly [Transcript, Transcript]) {
    this.runs = runs;
    this.#sides = [new Side(runs[0]), new Side(runs[1])];
  }

  get compared(): Compared {
    if (this.#compared && !this.#isStale) return this.#compared;
    this.#isStale = false;
    const [a, b] = this.#sides;
    // A run that states no folder may well have worked in the other's.
    const folders = [a.run.cwd ?? b.run.cwd, b.run.cwd ?? a.run.cwd] as const;
    const hasNewSteps = [a.readSteps(folders[0]), b.readSteps(folders[1])].includes(true);
    return (this.#compared = {
      folders,
      totals: compareTotals({ usage: a.run.usage, steps: a.steps }, { usage: b.run.usage, steps: b.steps }),
      files: compareFiles(
        changesOf(a.changes.digest.histories, folders[0]),
        changesOf(b.changes.digest.histories, folders[1]),
      ),
      alignment: this.#compared && !hasNewSteps ? this.#compared.alignment : alignSteps(a.steps, b.steps),
    });
  }

  /** Tells of each change that may show. Returns the function that ends it. */
  follow(listener: () => void): () => void {
    // The runs may have changed while nobody followed them.
    this.#isStale = true;
    const stops = this.#sides.map(({ run, changes }) => {
      changes.note({ type: 'rearrange' });
      return run.subscribe((change) => {
        const matters = changes.note(change);
        this.#isStale ||= matters;
        if (matters || (change.type === 'delta' && change.item.kind === 'call')) listener();
      });
    });
    return () => stops.forEach((stop) => stop());
  }
}
