import { placeOf } from '../context/place.js';
import type { ToolTranscript } from '../elements/tool-transcript/tool-transcript.js';
import type { Words } from '../language/words.js';
import { entriesAround } from '../search/entries.js';
import { HitCounter, patternFor } from '../search/hits.js';
import { clearMark, showHit } from '../search/marking.js';

/** Marks a hit of the search of all sessions within its item, where it may lie far down a folded output. */
export class HitMark {
  #showing?: AbortController | undefined;

  async show(root: ToolTranscript, itemId: string, text: string, words: Words): Promise<void> {
    this.clear();
    const place = placeOf(root);
    if (!place || !text) return;
    const { signal } = (this.#showing = new AbortController());
    const pattern = patternFor(text);
    const entries = [...entriesAround(place)].filter(({ id }) => id === itemId);
    const [hits] = (await new HitCounter().find(entries, pattern, words, signal)) ?? [];
    if (hits) await showHit(hits, 0, pattern, signal);
  }

  clear(): void {
    if (!this.#showing) return;
    this.#showing.abort();
    this.#showing = undefined;
    clearMark();
  }
}
