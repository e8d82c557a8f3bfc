import type { ChoiceKey } from '../../context/choices.js';
import type { Place } from '../../context/place.js';
import type { Announcement, Scope } from '../../context/scope.js';
import { holdMotion } from '../../controllers/status-motion.js';
import { frameStart } from '../../dom/frames.js';
import { Nearness } from '../../dom/scrolling.js';
import { chinese, type NearestLanguage } from '../../language/nearest-language.js';
import type { Change, Item } from '../../model/items.js';
import { isRewound } from '../../model/store.js';
import { lex } from '../../queries/markdown/lex.js';
import { RowTree } from '../../queries/row-tree.js';
import { upFrom, type Row } from '../../queries/row.js';
import { needsWorkingSign } from '../../queries/unshown-work.js';
import type { View } from '../../queries/view.js';
import type { Transcript } from '../../transcript/transcript.js';
import { Announcements } from './announcements.js';
import { NewMark, type MarkSettings } from './new-mark.js';
import { OwnContent, type RenderHooks } from './own-content.js';
import { Pacing, type PacingSettings } from './pacing.js';
import { PositionReporter } from './position.js';
import { RowWindow } from './row-window.js';
import { plainPayloads, StandIns } from './stand-ins.js';
import { TurnControls, type TurnSettings, type Visit } from './turn-controls.js';
import { StallWatch } from './working-sign.js';
import { waitsForUser } from '../../renderers/call-row.js';
import { rendererListeners } from '../../renderers/registry.js';
import { needsFooters } from '../../queries/turn-footers.js';

const SAMPLE = '# a\n\n- *b* **c** `d` [e](f)\n\ng';

let isWarm = false;

/** The first Markdown compiles its rules, which takes as long as a dozen rows. That is done while the feed waits for its events. */
function warmUp(): void {
  if (!isWarm) setTimeout(() => lex(SAMPLE, { links: {}, sources: [] }));
  isWarm = true;
}

/** While a big source is read, a paint in every frame would only slow that down. Each wait is twice the last. */
const FIRST_CATCH_UP_MS = 500;
const LONGEST_CATCH_UP_MS = 2000;

/** A feed that is off the screen paints a run that goes on only this often, which keeps its height and its text in reach. */
const REST_MS = 5000;
const onScreen = new Nearness(200);

const stateOf = ({ problems, reading, ended, cwd }: Transcript): unknown[] => [problems, reading, ended, cwd];

interface FeedContext {
  readonly place: Place;
  readonly language: NearestLanguage;
  readonly settings: PacingSettings & RenderHooks & TurnSettings & MarkSettings;
  readonly visit: Visit;
  announce(text: Announcement): void;
  /** The rows take the place of the plain form that a server wrote. */
  onTakeOver(): void;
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
  /** The rows that may have been opened or closed since the last paint. The root stands for all of them. */
  readonly #chosen = new Set<Row>();
  readonly #unsubscribe: () => void;
  readonly #unwatch: () => void;
  #scope?: Scope;
  #view?: View;
  #state: readonly unknown[];
  /** What the stand-ins were drawn from, besides their rows. */
  #look: readonly unknown[] = [];
  #isOnScreen = true;
  #restTimer?: ReturnType<typeof setTimeout>;
  #isStopped = false;
  #hasNewData = true;
  #catchUpMs = FIRST_CATCH_UP_MS;
  #nextPaint?: Promise<void>;

  constructor(transcript: Transcript, feed: FeedContext) {
    this.transcript = transcript;
    this.#feed = feed;
    this.#state = stateOf(transcript);
    this.#tree = new RowTree(transcript, feed.visit.versions);
    this.#tree.waitsForUser = waitsForUser;
    this.#ownContent = new OwnContent(feed.settings);
    const fillers = [
      new TurnControls(feed.settings, this.#tree, feed.visit),
      this.#ownContent,
      new NewMark(feed.settings, this.#tree),
    ];
    const standIns = new StandIns(feed.place, feed.language, feed.settings);
    this.#window = new RowWindow(this.#tree, feed.place, fillers, standIns, {
      onTakeOver: () => feed.onTakeOver(),
      requestPaint: () => this.#requestPaint(),
      onMove: () => this.#isStopped || reporter.report(),
    });
    const reporter: PositionReporter = new PositionReporter(transcript, feed.place, this.#window.elements);
    this.#announcements = new Announcements(transcript);
    this.#pacing = new Pacing(feed.settings, () => this.#noteData());
    this.#tree.onChange = (row) => this.#window.elements.markStale(row);
    this.#tree.onGroup = (group) => this.#keepOpenAround(group);
    this.#tree.onRegroup = (from, to) => this.#passChoice(from, to);
    this.#unsubscribe = transcript.subscribe((change) => this.#note(change));
    this.#window.start(feed.visit.position);
    this.#unwatch = onScreen.watch(feed.place.host, (isOnScreen) => {
      this.#isOnScreen = isOnScreen;
      if (isOnScreen && this.#hasNewData) this.#requestPaint();
    });
    rendererListeners.add(this.#redrawStandIns);
    window.addEventListener('beforeprint', this.#drawForPrint);
    this.noteHooks();
    warmUp();
  }

  /** The feed has been updated, perhaps with other settings or under another root. */
  noteSettings(): void {
    const { place, settings } = this.#feed;
    if (!settings.buffer && this.#pacing.held) this.#pacing.release();
    const { renderData, turnActions } = settings;
    const look = [
      place.view,
      this.#feed.language.words,
      chinese.module,
      plainPayloads.module,
      !renderData,
      turnActions,
    ];
    if (look.some((value, index) => value !== this.#look[index])) this.#redrawStandIns();
    this.#look = look;
    if (place.view === this.#view && place.scope === this.#scope) return;
    this.#scope?.choices.listeners.delete(this.#noteChoice);
    if (this.#view && place.view.fold !== this.#view.fold) this.#window.noteFold();
    this.#view = place.view;
    this.#scope = place.scope;
    this.#scope.choices.listeners.add(this.#noteChoice);
    this.#chosen.add(this.#tree.root);
    this.#requestPaint();
  }

  noteHooks(): void {
    const { renderHeader, renderFooter, turnActions, error } = this.#feed.settings;
    this.#tree.setHeaders(Boolean(renderHeader));
    this.#tree.setFooters(Boolean(renderFooter) || needsFooters(turnActions));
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
    this.#unwatch();
    clearTimeout(this.#restTimer);
    rendererListeners.delete(this.#redrawStandIns);
    window.removeEventListener('beforeprint', this.#drawForPrint);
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
    const state = stateOf(this.transcript);
    if (state.some((value, index) => value !== this.#state[index])) {
      this.#feed.place.host.requestUpdate();
      this.#requestPaint();
    }
    this.#state = state;
  }

  #noteData(): void {
    this.#hasNewData = true;
    if (this.#isOnScreen || this.#window.elements.size === 0) this.#requestPaint();
    else void this.#rest();
  }

  /** Off the screen, only a run that has come to rest or waits for the reader is painted at once. */
  async #rest(): Promise<void> {
    // A run is idle for a moment between two events of one batch.
    await Promise.resolve();
    if (this.transcript.status !== 'working') this.#requestPaint();
    else if (!this.#isStopped) this.#restTimer ??= setTimeout(() => this.#requestPaint(), REST_MS);
  }

  readonly #redrawStandIns = (): void => {
    this.#window.elements.markStandInsStale();
    this.#requestPaint();
  };

  readonly #drawForPrint = (): void => {
    this.#catchUp();
    this.#window.drawForPrint();
  };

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
      await frameStart();
    } while (!this.#isStopped && (isTooSoon() || this.#window.isPainting));
    this.#catchUpMs = this.transcript.catchingUp
      ? Math.min(this.#catchUpMs * 2, LONGEST_CATCH_UP_MS)
      : FIRST_CATCH_UP_MS;
    clearTimeout(this.#restTimer);
    this.#nextPaint = this.#restTimer = undefined;
    if (!this.#isStopped) await this.#window.paint(() => this.#catchUp());
  }

  #catchUp(): boolean {
    const isRearranged = this.#hasNewData && this.#refresh();
    const { heights } = this.#window;
    if (this.#chosen.has(this.#tree.root)) heights.forgetAll(this.#tree.root);
    else for (const row of this.#chosen) heights.forgetChosen(row);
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
