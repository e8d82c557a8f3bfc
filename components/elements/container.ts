import { LitElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { Place } from '../context/place.js';
import type { Fold } from '../queries/view.js';
import { NearestLanguage } from '../language/nearest-language.js';
import type { Foldable } from '../queries/openness.js';
import type { Counts, Enclosure } from '../queries/tally.js';
import { Counter } from '../controllers/counter.js';
import { Disclosure } from '../controllers/disclosure.js';
import { LateBuild } from '../controllers/late-build.js';
import { renderRow, type RowParts } from '../templates/row.js';
import { rowStyles } from '../templates/row.styles.js';
import { reflectedText, textFrom } from '../dom/converters.js';
import type { Holding } from '../renderers/block-rows.js';

/** A block that holds calls, counts them, and folds as one. */
export abstract class Container extends LitElement {
  static override styles = [rowStyles];

  /** The fold level of this block and what it holds. */
  @property(reflectedText) fold: Fold | '' = '';
  /** Kinds of block to hide here: `thinking`, `subagent-prompt`, `subagent-activity`, `notices`. */
  @property(reflectedText) hide = '';
  /** Kinds of block to show here, though they are hidden further up. */
  @property(reflectedText) show = '';
  /** The id by which the root remembers whether the reader opened it. */
  @property({ attribute: 'block-id', ...reflectedText }) blockId = '';
  /** @internal The feed's count of the calls inside, which may not be drawn. */
  @property({ attribute: false }) counts?: Counts;

  protected readonly place: Place = new Place(this, { provides: true, overrides: () => this });
  protected readonly language = new NearestLanguage(this);
  readonly #lateBuild = new LateBuild(this);
  protected readonly counter: Counter;
  protected readonly disclosure: Disclosure = new Disclosure(this, this.place, {
    id: () => textFrom(this.blockId) || this.id,
    block: () => this.block,
  });

  constructor(type: Enclosure['type']) {
    super();
    this.counter = new Counter(this.place, type, () => this.counts);
  }

  protected get tally(): Counts {
    return this.counter.counts;
  }

  protected get block(): Foldable {
    return this.counter;
  }

  /** Its own row. */
  protected renderHeading(partsOf: (holding: Holding) => RowParts): unknown {
    const { disclosure } = this;
    const { words } = this.language;
    const { cwd, pathLinks } = this.place.view;
    const draw = (): unknown =>
      renderRow(
        { ...partsOf({ counts: this.tally, isOpen: disclosure.open, words, cwd, pathLinks }), disclosure },
        words,
      );
    return this.#lateBuild.standIn(this.tally.pending > 0, draw) ?? draw();
  }

  protected override update(changed: PropertyValues): void {
    if (!this.hasUpdated && !this.counts) this.disclosure.keepOpenAroundChildren();
    super.update(changed);
  }
}
