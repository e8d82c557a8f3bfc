import { LitElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { isHeldOpen } from '../context/openness.js';
import { Place } from '../context/place.js';
import type { Fold } from '../context/view.js';
import { NearestLanguage } from '../language/nearest-language.js';
import { NO_COUNTS, type Counts } from '../rows/tally.js';
import { tallyAt } from './counter.js';
import { Disclosure, disclosureOf } from './disclosure.js';
import type { RowParts } from './row-content.js';
import { rowStyles } from './row.styles.js';
import { reflectedText, textFrom } from './values.js';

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
  protected readonly disclosure: Disclosure = new Disclosure(this, this.place, {
    id: () => textFrom(this.blockId) || this.id,
    opensAt: (fold) => this.opensAt(fold),
    held: () => isHeldOpen(this.tally),
    encloses: true,
  });

  protected get tally(): Counts {
    return this.counts ?? tallyAt(this.place)?.counts ?? NO_COUNTS;
  }

  /** "1 failed", also for failures deep in a subagent. */
  protected get failures(): NonNullable<RowParts['figures']> {
    const count = this.tally.failures;
    return count ? [{ text: this.language.words.say('countError', { count }), tone: 'failed' }] : [];
  }

  protected opensAt(fold: Fold): boolean {
    return fold === 'full';
  }

  protected override update(changed: PropertyValues): void {
    if (!this.hasUpdated && !this.counts && this.disclosure.choice === undefined) {
      const formsAroundOpened = [...this.place.children].some(({ host }) => disclosureOf(host)?.choice);
      if (formsAroundOpened) this.disclosure.choose(true);
    }
    super.update(changed);
  }
}
