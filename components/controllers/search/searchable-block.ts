import { rangesIn } from '../../content/text-ranges.js';
import type { Place } from '../../context/place.js';
import type { DrawnMatches, Entry, MatchPosition, RevealedBlock, Searchable } from '../../context/searchable.js';
import { Disclosure, disclosureOf } from '../disclosure.js';
import { nextFrame } from '../row-focus.js';
import { settled } from '../settled.js';
import { countOf, matchesDrawnAt, rangeAt } from './drawn-matches.js';

interface BlockOptions {
  /** Nothing, while the element is no block of its own. */
  readonly describe: () => Pick<Entry, 'contents' | 'callId' | 'status'> | undefined;
  /** Where its text is, if that is not in its shadow root. */
  readonly textRoot?: () => Node | undefined;
  /** Shows all of what it cuts short, before a match is looked for. */
  readonly showWhole?: (position: MatchPosition) => void;
  /** Shows its data as it is, when the match is not in the usual view. False if it already does. */
  readonly showRaw?: () => boolean;
}

/** Answers search for one block: what it holds, how to reveal it, and where a match is drawn. */
export class SearchableBlock implements Searchable, RevealedBlock {
  readonly element: HTMLElement;
  readonly #place: Place;
  readonly #options: BlockOptions;

  constructor(place: Place, options: BlockOptions) {
    this.element = place.host;
    this.#place = place;
    this.#options = options;
    place.searchable = this;
  }

  entries(): Entry[] {
    const described = this.#options.describe();
    const isHidden = [this.#place, ...this.#place.ancestors].some(({ host }) => host.matches(':state(concealed)'));
    return described ? [{ ...described, subject: this.element, isHidden, reveal: () => this.#reveal() }] : [];
  }

  /** A block's text is its own, and not part of the block around it. */
  findDrawn(pattern: RegExp): DrawnMatches[] {
    return this.#options.describe() ? [] : this.#drawn(pattern);
  }

  async showMatch(pattern: RegExp, position: MatchPosition): Promise<Range | undefined> {
    this.#options.showWhole?.(position);
    await nextFrame();
    const range = await this.#locate(pattern, position);
    if (range || !this.#options.showRaw?.()) return range;
    await nextFrame();
    return this.#locate(pattern, position);
  }

  async #reveal(): Promise<RevealedBlock> {
    const { element } = this;
    const disclosure = disclosureOf(element);
    if (!disclosure?.open) disclosure?.choose(true);
    Disclosure.openPathTo(this.#place);
    await settled(this.#place.ancestors.at(-1)?.host ?? element.parentElement ?? element);
    return this;
  }

  #drawn(pattern: RegExp): DrawnMatches[] {
    return matchesDrawnAt(this.#place, pattern, this.#options.textRoot?.());
  }

  /** A renderer may draw less or more than the data holds, so input is counted from the start and results from the end. */
  async #locate(pattern: RegExp, { early, late, index }: MatchPosition): Promise<Range | undefined> {
    const matches = this.#drawn(pattern);
    const drawn = countOf(matches);
    if (index >= early) return drawn < late ? undefined : rangeAt(matches, drawn - (early + late - index));
    const inBody = Math.max(0, drawn - late);
    const summary = this.#place.host.renderRoot.querySelector('button.row .summary');
    const inRow = summary && inBody < early ? rangesIn(summary, pattern) : [];
    if (index < inRow.length || inBody === 0) return inRow[Math.min(index, inRow.length - 1)];
    return rangeAt(matches, Math.min(index - inRow.length, inBody - 1));
  }
}
