import { html, nothing, type ReactiveController, type ReactiveElement } from 'lit';
import { placeOf } from '../../context/place.js';
import '../../language/en/review.js';
import type { Words } from '../../language/words.js';
import { commentsPrompt, type DiffComment } from '../../queries/comments.js';
import { StoredComments } from './stored-comments.js';
import type { ToolTranscript } from '../../elements/tool-transcript/tool-transcript.js';
import type { Transcript } from '../../transcript/transcript.js';

type Page = ReactiveElement & { readonly root: ToolTranscript; storageKey: string; transcript?: Transcript };

interface Session {
  readonly stored: StoredComments;
  drafts: [string, DiffComment][];
}

/** Keeps the comments of a page's session, and draws the bar that counts and copies them. */
export class PageComments implements ReactiveController {
  readonly #page: Page;
  readonly #byKey = new Map<string, Session>();
  /** For runs that have no key. */
  readonly #byRun = new WeakMap<object, Session>();
  #session?: Session;
  #asksToClear = false;

  constructor(page: Page) {
    this.#page = page;
    page.root.addEventListener('tb-comment', ({ detail }) => this.#write(detail.id, detail));
    page.root.addEventListener('tb-comment-delete', ({ id }) => this.#write(id));
    page.addController(this);
  }

  hostConnected(): void {
    window.addEventListener('storage', this.#load);
    this.#load();
  }

  hostDisconnected(): void {
    window.removeEventListener('storage', this.#load);
  }

  hostUpdate(): void {
    const { storageKey, transcript = this, root } = this.#page;
    const known = storageKey ? this.#byKey.get(storageKey) : this.#byRun.get(transcript);
    if (known && known === this.#session) return;
    const session = known ?? { stored: new StoredComments(storageKey), drafts: [] };
    if (storageKey) this.#byKey.set(storageKey, session);
    else this.#byRun.set(transcript, session);
    const { drafts } = placeOf(root)!.scope.comments;
    if (this.#session) this.#session.drafts = [...drafts];
    drafts.clear();
    for (const [id, draft] of session.drafts) drafts.set(id, draft);
    this.#session = session;
    this.#asksToClear = false;
    this.#load();
  }

  render(words: Words): unknown {
    const { root, transcript } = this.#page;
    const { length: count } = root.commentList;
    if (count === 0) return nothing;
    const prompt = (): string => commentsPrompt(root.commentList, words, transcript?.cwd);
    const copy = words.say('commentsCopy');
    const ask = (asks: boolean): void => {
      this.#asksToClear = asks;
      this.#page.requestUpdate();
    };
    // The second click of a double click is no answer.
    const clear = ({ detail }: MouseEvent): void => (this.#asksToClear && detail < 2 ? this.#clear() : ask(true));
    return html`<div class="review" role="group" aria-label=${words.say('commentsName')}>
      <span role="status">${words.say('commentsCount', { count })}</span>
      ${this.#session?.stored.isFailing ? html`<span class="unkept" role="alert">${words.say('commentsUnkept')}</span>` : nothing}
      <button type="button" class="action" @click=${clear} @blur=${() => ask(false)}>
        ${words.say(this.#asksToClear ? 'commentsClearSure' : 'commentsClear')}
      </button>
      <tool-copy .text=${prompt} .label=${copy} .word=${copy}></tool-copy>
    </div>`;
  }

  #clear(): void {
    for (const { id } of this.#page.root.commentList) this.#session?.stored.write(id);
    this.#asksToClear = false;
    this.#page.renderRoot.querySelector<HTMLElement>('[aria-selected=true]')?.focus();
    this.#load();
  }

  #write(id: string, comment?: DiffComment): void {
    this.#session?.stored.write(id, comment);
    this.#load();
  }

  readonly #load = (): void => {
    if (!this.#session) return;
    this.#page.root.commentList = this.#session.stored.read();
    this.#page.requestUpdate();
  };
}
