import type { ChoiceKey } from '../../context/choices.js';
import type { Place } from '../../context/place.js';
import type { Announcement, Scope } from '../../context/scope.js';
import { holdMotion } from '../../controllers/status-motion.js';
import type { NearestLanguage } from '../../language/nearest-language.js';
import type { Words } from '../../language/words.js';
import type { Change, Item } from '../../model/items.js';
import { isRewound } from '../../model/store.js';
import { lex } from '../../queries/markdown/lex.js';
import { RowTree } from '../../queries/row-tree.js';
import { upFrom, type Row } from '../../queries/row.js';
import type { View } from '../../queries/view.js';
import type { Transcript } from '../../transcript/transcript.js';
import { Announcements } from './announcements.js';
import { NewMark, type MarkSettings } from './new-mark.js';
import { OwnContent, type RenderHooks } from './own-content.js';
import { Pacing, type PacingSettings } from './pacing.js';
import { PositionReporter } from './position.js';
import { RowWindow } from './row-window.js';
import { TurnControls, type TurnSettings, type Visit } from './turn-controls.js';
import { needsWorkingSign, StallWatch } from './working-sign.js';
import { waitsForUser } from '../../renderers/call-row.js';

const SAMPLE = '# a\n\n- *b* **c** `d` [e](f)\n\ng';

let isWarm = false;

/**
 * The first use of `Intl` loads its data, and the first Markdown compiles its rules. Together they take as long as a
 * screen of rows, so each gets a task of its own while the feed waits for its events.
 */
function warmUp(words: Words): void {
  if (isWarm) return;
  isWarm = true;
  setTimeout(() => words.number(0));
  setTimeout(() => lex(SAMPLE, { links: {}, sources: [] }));
}

/** While a big source is read, a paint in every frame would only slow that down. Each wait is twice the last. */
const FIRST_CATCH_UP_MS = 500;
const LONGEST_CATCH_UP_MS = 2000;

interface FeedContext {
  readonly place: Place;
  readonly language: NearestLanguage;
  readonly settings: PacingSettings & RenderHooks & TurnSettings & MarkSettings;
  readonly visit: Visit;
  announce(text: Announcement): void;
}

/** One transcript, as one feed draws it: from the model's changes to a paint in the next frame. */
export class Drawing {
  readonly transcript: Transcript;
  needsWorkingSign = false;
  readonly #feed: FeedContext;
  readonly #tree: RowTree;
  readonly #window: RowWindow;
  readonly #ownContent: OwnContent;
  readonly #pacing: Pacing;
  readonly #stall = new StallWatch(() => this.#requestPaint());
  readonly #announcements: Announcements;
  /** The rows that may have been opened, closed or hidden since the last paint, with all that they hold. */
  readonly #chosen = new Set<Row>();
  readonly #unsubscribe: () => void;
  #scope?: Scope;
  #view?: View;
  #state: readonly unknown[] = [];
  #isStopped = false;
  #hasNewData = true;
  #catchUpMs = FIRST_CATCH_UP_MS;
  #nextPaint?: Promise<void>;

  constructor(transcript: Transcript, feed: FeedContext) {
    this.transcript = transcript;
    this.#feed = feed;
    this.#tree = new RowTree(transcript, feed.visit.versions);
    this.#tree.waitsForUser = waitsForUser;
    this.#ownContent = new OwnContent(feed.settings);
    const fillers = [
      new TurnControls(feed.settings, this.#tree, feed.visit),
      this.#ownContent,
      new NewMark(feed.settings, this.#tree),
    ];
    this.#window = new RowWindow(this.#tree, feed.place, fillers, {
      requestPaint: () => this.#requestPaint(),
      onMove: () => this.#isStopped || reporter.report(),
    });
    const reporter: PositionReporter = new PositionReporter(transcript, feed.place, this.#window.elements);
    this.#announcements = new Announcements(transcript);
    this.#pacing = new Pacing(feed.settings, () => {
      this.#hasNewData = true;
      this.#requestPaint();
    });
    this.#tree.onChange = (row) => this.#window.elements.markStale(row);
    this.#tree.onGroup = (group) => this.#keepOpenAround(group);
    this.#tree.onRegroup = (from, to) => this.#passChoice(from, to);
    this.#unsubscribe = transcript.subscribe((change) => this.#note(change));
    this.#window.start(feed.visit.position);
    this.noteHooks();
    warmUp(feed.language.words);
  }

  /** The feed has been updated, perhaps with other settings or under another root. */
  noteSettings(): void {
    const { place, settings } = this.#feed;
    if (!settings.buffer && this.#pacing.held) this.#pacing.release();
    if (place.view === this.#view && place.scope === this.#scope) return;
    this.#scope?.choices.listeners.delete(this.#noteChoice);
    this.#view = place.view;
    this.#scope = place.scope;
    this.#scope.choices.listeners.add(this.#noteChoice);
    this.#chosen.add(this.#tree.root);
    this.#requestPaint();
  }

  noteHooks(): void {
    const { renderHeader, renderFooter, turnActions, error } = this.#feed.settings;
    this.#tree.setHeaders(Boolean(renderHeader));
    this.#tree.setFooters(Boolean(renderFooter) || /copy|retry|rate|rewind/.test(turnActions));
    this.#tree.hasFailed = Boolean(error);
    this.#hasNewData = true;
    this.#requestPaint();
  }

  /** Draws another version of the turn that has this footer. */
  showVersion(footer: EventTarget | null, position: number): void {
    const fork = [...this.#window.elements].find(([, element]) => element === footer)?.[0].exchange?.fork;
    if (!fork) return;
    this.#tree.showVersion(fork, position - 1);
    this.#hasNewData = true;
    this.#requestPaint();
  }

  stop(): void {
    this.#feed.visit.position = this.#window.position;
    this.#isStopped = true;
    this.#unsubscribe();
    this.#pacing.stop();
    this.#stall.stop();
    this.#window.stop();
    this.#scope?.choices.listeners.delete(this.#noteChoice);
  }

  /** Opens the containers around an item, and draws it wherever it is. */
  async draw(item: Item): Promise<HTMLElement | undefined> {
    if (isRewound(item)) return item.items[0] && this.draw(item.items[0]);
    if (item === this.#pacing.held) this.#pacing.release();
    this.#refresh();
    if (!this.#tree.rowOf(item)) {
      this.#tree.showVersionWith(item);
      this.#refresh();
    }
    const row = this.#tree.rowOf(item);
    if (!row) return undefined;
    const {
      scope: { choices },
      view,
    } = this.#feed.place;
    this.#window.reveal(row);
    for (const around of upFrom(item.kind === 'activity' ? row : row.parent))
      if (around.parent && choices.get(around.key, view) !== true) choices.set(around.key, true);
    this.#requestPaint();
    await this.#nextPaint;
    return this.#window.elements.elementOf(row);
  }

  #note(change: Change): void {
    this.#tree.note(change);
    if ((change.type === 'update' || change.type === 'delta') && this.#tree.rowOf(change.item))
      this.#ownContent.noteChanged(change.item);
    this.#announcements.note(change);
    this.#pacing.note(change, this.transcript.ended);
    if (change.type === 'state') this.#noteState();
  }

  /** The status changes with almost every item of a log, and only the next paint needs it. */
  #noteState(): void {
    const { problems, reading, ended, cwd } = this.transcript;
    const state = [problems, reading, ended, cwd];
    if (state.some((value, index) => value !== this.#state[index])) this.#feed.place.host.requestUpdate();
    this.#state = state;
  }

  readonly #noteChoice = (key: ChoiceKey): void => {
    this.#window.noteChoice(key);
    for (const row of typeof key === 'string' ? this.#tree.rowsWithKey(key) : []) this.#chosen.add(row);
    this.#requestPaint();
  };

  #keepOpenAround(group: Row): void {
    const { scope, view } = this.#feed.place;
    scope.choices.keepOpenAround(group.key, group.children?.map(({ key }) => key) ?? [], view);
  }

  #passChoice(from: Row, to: Row): void {
    const { scope, view } = this.#feed.place;
    const choice = scope.choices.get(from.key, view);
    if (choice !== undefined && scope.choices.get(to.key, view) === undefined) scope.choices.set(to.key, choice);
  }

  #requestPaint(): void {
    this.#nextPaint ??= this.#paintInTime();
  }

  async #paintInTime(): Promise<void> {
    const due = performance.now() + this.#catchUpMs;
    const isTooSoon = (): boolean => this.transcript.catchingUp && performance.now() < due;
    do {
      // An empty frame has its cost too, so the wait for a source asks for none.
      while (isTooSoon()) await new Promise((done) => setTimeout(done));
      await new Promise(requestAnimationFrame);
    } while (!this.#isStopped && (isTooSoon() || this.#window.isPainting));
    this.#catchUpMs = this.transcript.catchingUp
      ? Math.min(this.#catchUpMs * 2, LONGEST_CATCH_UP_MS)
      : FIRST_CATCH_UP_MS;
    this.#nextPaint = undefined;
    if (!this.#isStopped) await this.#window.paint(() => this.#catchUp());
  }

  #catchUp(): boolean {
    const isRearranged = this.#hasNewData && this.#refresh();
    for (const row of this.#chosen) this.#window.heights.forgetAll(row);
    this.#chosen.clear();
    const { place, settings } = this.#feed;
    const last = this.transcript.items.at(-1);
    this.#stall.note(last);
    const still = this.#stall.isStalled ? last : this.#pacing.held;
    const needsSign =
      !settings.error && this.#tree.isLatest && needsWorkingSign(this.transcript, still, place.view.hidden);
    if (needsSign !== this.needsWorkingSign || settings.error) place.host.requestUpdate();
    this.needsWorkingSign = needsSign;
    return isRearranged;
  }

  #refresh(): boolean {
    this.#hasNewData = false;
    const isRearranged = this.#tree.refresh();
    const { view, heights } = this.#window;
    if (view.held) heights.forget(this.#tree.rowOf(view.held));
    view.held = this.#pacing.held;
    if (this.#announcements.hasHistory) holdMotion();
    const announcements = this.#announcements.take({
      words: this.#feed.language.words,
      cwd: this.#feed.place.view.cwd,
    });
    for (const text of announcements) this.#feed.announce(text);
    return isRearranged;
  }
}
