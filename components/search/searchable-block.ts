import type { Place } from '../context/place.js';
import type { DrawnMatches, Entry, MatchPosition, RevealedBlock, Searchable } from '../context/searchable.js';
import type { Kind } from '../queries/view.js';
import { Disclosure, disclosureOf } from '../controllers/disclosure.js';
import { inStep, nextFrame } from '../dom/frames.js';
import { fetchesUnderWay } from '../language/on-demand.js';
import { countOf, matchesDrawnAt, matchesIn, rangeAt } from './drawn-matches.js';

interface BlockOptions {
  /** Nothing, while the element is no block of its own. Its id is by default its `block-id`, or its `id`. */
  readonly describe: () => Pick<Entry, 'contents' | 'id' | 'status'> | undefined;
  /** Where its text is, if that is not in its shadow root. */
  readonly textRoot?: () => Node | undefined;
  /** Shows all of what it cuts short, before a match is looked for. */
  readonly showWhole?: (position: MatchPosition) => void;
  /** The switch that shows its data as it is, for a match that the usual view leaves out. */
  readonly raw?: { on: boolean };
}

/** The kind that each tag is hidden as. */
const KINDS_BY_TAG: Readonly<Record<string, Kind>> = {
  'thinking-row': 'thinking',
  'transcript-message': 'notices',
  'subagent-activity': 'subagent-activity',
};

/** A long text is drawn over several frames. */
const MOST_FRAMES = 120;

/** JSON puts a backslash before each quote and backslash. */
const alsoAsJson = ({ source, flags }: RegExp): RegExp => new RegExp(source.replace(/"|\\\\/g, '\\\\?$&'), flags);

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
    const { element } = this;
    const described = this.#options.describe();
    if (!described) return [];
    const hiddenBy = [this.#place, ...this.#place.ancestors].flatMap(
      ({ host }) => (host.matches(':state(concealed)') && KINDS_BY_TAG[host.localName]) || [],
    );
    const id = described.id || element.getAttribute('block-id') || element.id || undefined;
    return [{ ...described, id, subject: element, hiddenBy, reveal: () => this.#reveal() }];
  }

  /** A block's text is its own, and not part of the block around it. */
  findDrawn(pattern: RegExp, most: number): DrawnMatches[] {
    return this.#options.describe() ? [] : this.#inBody(pattern, most);
  }

  async showMatch(pattern: RegExp, position: MatchPosition): Promise<Range | undefined> {
    const { raw, showWhole } = this.#options;
    showWhole?.(position);
    if (raw?.on && !position.areAllInRawView) raw.on = false;
    await nextFrame();
    // Code that comes late draws the text again, which would lose the match.
    await fetchesUnderWay()?.then(nextFrame);
    if (!raw) await this.#waitForText(pattern, position);
    const usual = raw?.on ? undefined : await this.#locate(pattern, position);
    if (usual) return usual;
    const inRaw = raw && (position.areAllInRawView || position.index < position.inName);
    return (inRaw && (await this.#locateRaw(raw, pattern, position))) || this.#nearest(pattern, position);
  }

  async #reveal(): Promise<RevealedBlock> {
    const { element } = this;
    const disclosure = disclosureOf(element);
    if (!disclosure?.open) disclosure?.choose(true);
    Disclosure.openPathTo(this.#place);
    await inStep(this.#place.ancestors.at(-1)?.host ?? element.parentElement ?? element);
    return this;
  }

  /** Goes on for as long as text is still being added, and the match is not among it. */
  async #waitForText(pattern: RegExp, { index }: MatchPosition): Promise<void> {
    let length = -1;
    for (let frame = 0; frame < MOST_FRAMES && countOf(this.#inBody(pattern, index + 1)) <= index; frame++) {
      const before = length;
      length = this.#place.host.renderRoot.textContent?.length ?? 0;
      if (length === before) return;
      await nextFrame();
    }
  }

  #inBody(pattern: RegExp, most: number): DrawnMatches[] {
    const ownBody = this.#options.raw?.on ? null : this.element.querySelector(':scope > [slot=detail]');
    return [
      ...matchesDrawnAt(this.#place, pattern, most, this.#options.textRoot?.()),
      ...(ownBody ? matchesIn(ownBody, pattern, most) : []),
    ];
  }

  #inRow(part: '.label' | '.summary', pattern: RegExp): DrawnMatches[] {
    const element = this.#place.host.renderRoot.querySelector(`.row ${part}`);
    // A path may be a button of its own.
    return element ? matchesIn(element.querySelector('button') ?? element, pattern) : [];
  }

  /** Finds the match, provided that as many are drawn as were counted. */
  async #locate(pattern: RegExp, position: MatchPosition): Promise<Range | undefined> {
    const { inName, early, late, index, isCutShort } = position;
    if (index < inName) return rangeAt(this.#inRow('.label', pattern), index);
    const counted = early + late - inName;
    const inBody = this.#inBody(pattern, isCutShort ? counted : 2 * counted);
    // The row mostly repeats the body, and is needed only for what the body leaves out.
    const matches = countOf(inBody) >= counted ? inBody : [...this.#inRow('.summary', pattern), ...inBody];
    const extra = countOf(matches) - counted;
    if (extra < 0) return undefined;
    return rangeAt(matches, index - inName + (index >= early && !isCutShort ? extra : 0));
  }

  async #locateRaw(raw: { on: boolean }, pattern: RegExp, { index }: MatchPosition): Promise<Range | undefined> {
    raw.on = true;
    await nextFrame();
    const range = await rangeAt(this.#inBody(alsoAsJson(pattern), index + 1), index);
    if (range) return range;
    raw.on = false;
    await nextFrame();
    return undefined;
  }

  /** For when a renderer draws less than the data holds. */
  async #nearest(pattern: RegExp, { inName, index }: MatchPosition): Promise<Range | undefined> {
    const matches = [...this.#inRow('.summary', pattern), ...this.#inBody(pattern, index + 1)];
    return rangeAt(matches, Math.max(0, Math.min(index - inName, countOf(matches) - 1)));
  }
}
