import { adoptStyles, html, nothing, render, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Comments } from '../../context/comments.js';
import { isComposing } from '../../dom/send-key.js';
import '../../language/en/review.js';
import type { Words } from '../../language/words.js';
import { linesName, type DiffComment } from '../../queries/comments.js';
import { baseStyles } from '../../styles/base.styles.js';
import { CommentDeleteEvent, CommentEvent } from './comment-events.js';
import { cardStyles } from './comments.styles.js';

/** One comment, or the field in which it is typed. Its shadow root keeps its text out of the search of the diff. */
export class CommentCard {
  readonly element = Object.assign(document.createElement('div'), { className: 'comment-card' });
  readonly #root = this.element.attachShadow({ mode: 'open' });
  readonly #comments: Comments;
  /** Takes the keyboard back to the diff. */
  readonly #leave: () => void;

  constructor(comments: Comments, leave: () => void) {
    this.#comments = comments;
    this.#leave = leave;
    adoptStyles(this.#root, [baseStyles, cardStyles]);
  }

  get hasFocus(): boolean {
    return this.#root.activeElement !== null;
  }

  focus(): void {
    this.#root.querySelector<HTMLElement>('textarea, button')?.focus({ preventScroll: true });
  }

  /** `shown` is the comment with the numbers that its lines have here. If they are not here, it quotes them. */
  draw(comment: DiffComment, shown: DiffComment | undefined, words: Words): void {
    const name = words.say('commentOn', { lines: linesName(shown ?? comment, words) });
    this.element.dataset.on = comment.side;
    const quote = html`<p class="name">${words.say('commentElsewhere')}</p>
      <pre>${comment.code}</pre>`;
    render(
      html`<div class="card" role="group" aria-label=${name}>
        <p class="name">${name}</p>
        ${shown ? nothing : quote}
        ${this.#comments.drafts.has(comment.id) ? this.#renderField(comment, name, words) : this.#renderText(comment, words)}
      </div>`,
      this.#root,
    );
  }

  #renderText(comment: DiffComment, words: Words): TemplateResult {
    const comments = this.#comments;
    const edit = (): void => {
      comments.drafts.set(comment.id, comment);
      comments.notify();
      this.focus();
    };
    const remove = (): void => {
      this.#leave();
      comments.replace(comments.list.filter(({ id }) => id !== comment.id));
      comments.root?.dispatchEvent(new CommentDeleteEvent(comment));
    };
    return html`<div class="actions">
        <button type="button" @click=${edit}>${words.say('commentEdit')}</button>
        <button type="button" @click=${remove}>${words.say('commentDelete')}</button>
      </div>
      <p class="words" dir="auto">${comment.text}</p>`;
  }

  #renderField(draft: DiffComment, name: string, words: Words): TemplateResult {
    const comments = this.#comments;
    const type = ({ target }: Event): void => {
      comments.drafts.set(draft.id, { ...draft, text: (target as HTMLTextAreaElement).value });
      comments.notify();
    };
    const cancel = (): void => {
      this.#leave();
      comments.drafts.delete(draft.id);
      comments.notify();
    };
    const save = (): void => {
      const comment = { ...draft, text: draft.text.trim() };
      if (!comment.text) return;
      this.#leave();
      comments.drafts.delete(draft.id);
      comments.replace([...new Map([...comments.list, comment].map((each) => [each.id, each])).values()]);
      comments.root?.dispatchEvent(new CommentEvent(comment));
    };
    const onKey = (event: KeyboardEvent): void => {
      // The box around it would take Home and End for scrolling.
      if (event.key === 'Home' || event.key === 'End') event.stopPropagation();
      const isSave = event.key === 'Enter' && (event.ctrlKey || event.metaKey);
      if (isComposing(event) || !(isSave || event.key === 'Escape')) return;
      event.preventDefault();
      event.stopPropagation();
      (isSave ? save : cancel)();
    };
    return html`<div class="field" @keydown=${onKey}>
      <textarea rows="2" dir="auto" aria-label=${name} .value=${live(draft.text)} @input=${type}></textarea>
      <div class="actions">
        <button type="button" @click=${cancel}>${words.say('commentCancel')}</button>
        <button
          type="button"
          class="primary"
          title="Ctrl+Enter"
          aria-keyshortcuts="Control+Enter Meta+Enter"
          ?disabled=${!draft.text.trim()}
          @click=${save}
        >
          ${words.say('commentSave')}
        </button>
      </div>
    </div>`;
  }
}
