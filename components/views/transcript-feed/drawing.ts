import type { ChoiceKey } from '../../context/choices.js';
import type { Place } from '../../context/place.js';
import type { Scope } from '../../context/scope.js';
import type { View } from '../../queries/view.js';
import type { NearestLanguage } from '../../language/nearest-language.js';
import { RowTree } from '../../queries/row-tree.js';
import { upFrom, type Row } from '../../queries/row.js';
import type { Change, Item } from '../../model/items.js';
import type { Transcript } from '../../transcript/transcript.js';
import { holdMotion } from '../../controllers/status-motion.js';
import { Announcements } from './announcements.js';
import { Pacing, type PacingSettings } from './pacing.js';
import { RowWindow } from './row-window.js';

/** While a big source is read, a paint in every frame would only slow that down. */
const CATCH_UP_PAINT_MS = 500;

interface Surroundings {
  readonly place: Place;
  readonly language: NearestLanguage;
  readonly settings: PacingSettings;
  announce(text: string): void;
}

/** One transcript, as one feed draws it: from the model's changes to a paint in the next frame. */
export class Drawing {
  readonly transcript: Transcript;
  readonly #around: Surroundings;
  readonly #tree: RowTree;
  readonly #window: RowWindow;
  readonly #pacing: Pacing;
  readonly #announcements: Announcements;
  readonly #unsubscribe: () => void;
  #scope?: Scope;
  #view?: View;
  #isStopped = false;
  #hasNewData = true;
  #hasNewChoices = false;
  #nextPaint?: Promise<void>;

  constructor(transcript: Transcript, around: Surroundings) {
    this.transcript = transcript;
    this.#around = around;
    this.#tree = new RowTree(transcript);
    this.#window = new RowWindow(this.#tree, around.place, () => this.#requestPaint());
    this.#announcements = new Announcements(transcript);
    this.#pacing = new Pacing(around.settings, () => {
      this.#hasNewData = true;
      this.#requestPaint();
    });
    this.#tree.onChange = (row) => this.#window.elements.markStale(row);
    this.#tree.onGroup = (group) => this.#keepOpenAround(group);
    this.#unsubscribe = transcript.subscribe((change) => this.#note(change));
    this.#window.start();
    this.#requestPaint();
  }

  /** The feed has been updated, perhaps with other settings or under another root. */
  noteSettings(): void {
    const { place, settings } = this.#around;
    if (!settings.buffer && this.#pacing.held) this.#pacing.release();
    if (place.view === this.#view && place.scope === this.#scope) return;
    this.#scope?.choices.listeners.delete(this.#noteChoice);
    this.#view = place.view;
    this.#scope = place.scope;
    this.#scope.choices.listeners.add(this.#noteChoice);
    this.#hasNewChoices = true;
    this.#requestPaint();
  }

  stop(): void {
    this.#isStopped = true;
    this.#unsubscribe();
    this.#pacing.stop();
    this.#window.stop();
    this.#scope?.choices.listeners.delete(this.#noteChoice);
  }

  /** Opens the containers around an item, and draws it wherever it is. */
  async draw(item: Item): Promise<HTMLElement | undefined> {
    if (item === this.#pacing.held) this.#pacing.release();
    this.#refresh();
    const row = this.#tree.rowOf(item);
    if (!row) return undefined;
    const { choices } = this.#around.place.scope;
    if (!this.#window.elements.elementOf(row)) this.#window.aimAt(row);
    for (const around of upFrom(row.parent)) if (around.type !== 'item' && around.parent) choices.set(around.key, true);
    this.#requestPaint();
    await this.#nextPaint;
    return this.#window.elements.elementOf(row);
  }

  #note(change: Change): void {
    this.#tree.note(change);
    this.#announcements.note(change);
    this.#pacing.note(change, this.transcript.ended);
    if (change.type === 'state') this.#around.place.host.requestUpdate();
  }

  readonly #noteChoice = (key: ChoiceKey): void => {
    this.#window.noteChoice(key);
    this.#hasNewChoices = true;
    this.#requestPaint();
  };

  #keepOpenAround(group: Row): void {
    const { scope, view } = this.#around.place;
    scope.choices.keepOpenAround(group.key, group.children?.map(({ key }) => key) ?? [], view);
  }

  #requestPaint(): void {
    this.#nextPaint ??= new Promise((done) => {
      const since = performance.now();
      const onFrame = (): void => {
        if (!this.#isStopped && this.transcript.catchingUp && performance.now() - since < CATCH_UP_PAINT_MS) {
          return void requestAnimationFrame(onFrame);
        }
        this.#nextPaint = undefined;
        done(this.#isStopped ? undefined : this.#window.paint(() => this.#catchUp()));
      };
      requestAnimationFrame(onFrame);
    });
  }

  #catchUp(): void {
    if (this.#hasNewData) this.#refresh();
    if (this.#hasNewChoices) this.#window.heights.forgetAll(this.#tree.root);
    this.#hasNewChoices = false;
  }

  #refresh(): void {
    this.#hasNewData = false;
    this.#tree.refresh();
    const { view, heights } = this.#window;
    if (view.held) heights.forget(this.#tree.rowOf(view.held));
    view.held = this.#pacing.held;
    const announcements = this.#announcements.take({
      words: this.#around.language.words,
      cwd: this.#around.place.view.cwd,
    });
    if (!announcements) holdMotion();
    for (const text of announcements ?? []) this.#around.announce(text);
  }
}
