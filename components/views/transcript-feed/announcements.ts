import type { Announcement } from '../../context/scope.js';
import type { RenderContext } from '../../renderers/renderer.js';
import type { Change, Item } from '../../model/items.js';
import { walk } from '../../model/walk.js';
import { isActive } from '../../queries/tally.js';
import type { Transcript } from '../../transcript/transcript.js';
import { alwaysSpoken, answerAnnouncement } from '../../controllers/announcer.js';
import { callAnnouncement } from '../../renderers/call-announcement.js';

/** An item is announced again only when this changes. */
const stateOf = (item: Item): unknown =>
  item.kind === 'call' ? item.status : item.kind === 'message' && item.streaming;

/** The state in which nearly every item of a log stays. */
const restOf = (item: Item): unknown => item.kind === 'call' && 'done';

/** Chooses what a screen reader is told: what has just happened, and not what has only just been loaded. */
export class Announcements {
  readonly #transcript: Transcript;
  readonly #changed = new Set<Item>();
  /** Each item's last state, unless it came as history and is at rest. */
  readonly #known = new WeakMap<Item, unknown>();
  #hasHistory = false;
  /** A list has been rearranged, and items may have joined it with no word of each. */
  #hasUnknown = false;
  /** A stream is filling an empty transcript. What it gives before the first paint is what it had stored. */
  #isOpening: boolean;
  #wasReading: boolean;

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
    this.#wasReading = transcript.reading;
    this.#isOpening = transcript.catchingUp || (transcript.reading && transcript.isBlank);
    this.#passOver(transcript.items);
  }

  /** History has come since the last `take`. */
  get hasHistory(): boolean {
    return this.#hasHistory;
  }

  note(change: Change): void {
    const transcript = this.#transcript;
    this.#isOpening ||= transcript.reading && !this.#wasReading && transcript.isBlank;
    this.#wasReading = transcript.reading;
    if (change.type === 'state' || change.type === 'delta') return;
    if (transcript.takesHistory || this.#isOpening) {
      this.#hasHistory = true;
      if (change.type === 'append') this.#passOver([change.item]);
      else if (change.type === 'update') this.#know(change.item);
      else this.#hasUnknown = true;
    } else if (change.type === 'rearrange') this.#hasUnknown = true;
    else {
      if (change.type === 'append' && !this.#known.has(change.item)) this.#known.set(change.item, 'new');
      this.#changed.add(change.item);
    }
  }

  /** What to announce of the changes since the last time. */
  take(context: RenderContext): Announcement[] {
    const { reading, catchingUp, items } = this.#transcript;
    if (!reading || (this.#hasHistory && !catchingUp)) this.#isOpening = false;
    const announcements = [...this.#changed].flatMap((item) => this.#announcementOf(item, context) ?? []);
    this.#changed.clear();
    if (this.#hasUnknown) this.#passOver(items);
    this.#hasHistory = this.#hasUnknown = false;
    return announcements;
  }

  #passOver(items: readonly Item[]): void {
    for (const item of walk(items)) this.#know(item);
  }

  #know(item: Item): void {
    if (this.#changed.has(item)) return;
    if (stateOf(item) === restOf(item)) this.#known.delete(item);
    else this.#known.set(item, stateOf(item));
  }

  #announcementOf(item: Item, context: RenderContext): Announcement | undefined {
    if ((this.#known.get(item) ?? restOf(item)) === stateOf(item)) return undefined;
    this.#known.set(item, stateOf(item));
    if (item.kind === 'call') {
      const call = { ...item };
      const say = (): string => callAnnouncement(call, context) ?? '';
      // Thousands may end at once, and only a few of those are ever worded.
      return isActive(call.status) && !say() ? undefined : say;
    }
    if (this.#transcript.ownerOf(item)) return undefined;
    const { words } = context;
    if (item.kind === 'notice' && item.topic === 'error')
      return alwaysSpoken(
        () => `${words.say('noticeError')} ${words.translate(item.text, item.wording).slice(0, 200)}`,
      );
    return item.kind === 'message' && item.from === 'assistant' && item.text && !item.streaming
      ? answerAnnouncement(item.text, words)
      : undefined;
  }
}
