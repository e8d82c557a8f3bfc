import { css, html, LitElement, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import left from 'lucide/dist/esm/icons/chevron-left.mjs';
import right from 'lucide/dist/esm/icons/chevron-right.mjs';
import retry from 'lucide/dist/esm/icons/rotate-cw.mjs';
import thumbsDown from 'lucide/dist/esm/icons/thumbs-down.mjs';
import thumbsUp from 'lucide/dist/esm/icons/thumbs-up.mjs';
import undo from 'lucide/dist/esm/icons/undo-2.mjs';
import { icon } from '../../content/icon.js';
import { Place, placeOf } from '../../context/place.js';
import { textFrom } from '../../dom/converters.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import type { Words } from '../../language/words.js';
import { baseStyles } from '../../styles/base.styles.js';
import * as tb from '../../styles/tokens.js';
import { AlternativeEvent } from './turn-events.js';
import { iconButton, requestStyles, TurnRequest, type Rating } from './turn-request.js';

/** The text of the agent's messages that stand just before an element. */
function answerBefore(element: Element): string {
  const texts: string[] = [];
  for (let at = element.previousElementSibling; at; at = at.previousElementSibling) {
    if (at.matches('diff-summary, turn-summary, thinking-row, [from=system]')) continue;
    if (!at.matches('transcript-message:not([from=user])')) break;
    const [entry] = placeOf(at)?.searchable?.entries?.() ?? [];
    texts.unshift(entry?.contents.markdown ?? entry?.contents.text ?? '');
  }
  return texts.filter(Boolean).join('\n\n');
}

/**
 * The row under a turn's answer: copy, rate, retry, rewind, and stepping through the turn's versions.
 *
 * @tagname turn-actions
 * @slot - The turn's `turn-summary`, which shares the line.
 * @slot footer - Controls of your own, after the buttons.
 * @fires {TurnActionEvent} tb-turn-action - The reader asks to retry, rate or rewind the turn.
 * @fires {AlternativeEvent} tb-alternative - The reader asks for another version of the turn.
 * @csspart actions - The row.
 * @csspart error - Why the request failed.
 */
export class TurnActions extends LitElement {
  static override styles = [
    baseStyles,
    requestStyles,
    css`
      .row {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        column-gap: ${tb.spaces(2)};
        color: ${tb.muted};
      }
      .buttons {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: ${tb.space};
        padding-block: ${tb.spaces(1)} ${tb.spaces(2)};
      }
      .buttons > :is(tool-copy, .action):first-child {
        margin-inline-start: ${tb.spaces(-1)};
      }
      .versions {
        display: flex;
        align-items: center;
        font-size: ${tb.fontSizeSmall};
        font-variant-numeric: tabular-nums;
      }
      .versions:dir(rtl) .icon {
        scale: -1 1;
      }
      .note {
        margin-inline-start: ${tb.space};
      }
      .ask {
        margin-block-end: ${tb.spaces(2)};
        padding: ${tb.spaces(2)} ${tb.spaces(3)};
        border: ${tb.borderWidth} solid ${tb.border};
        border-radius: ${tb.radius};
      }
      @media print {
        tool-copy {
          display: none;
        }
      }
    `,
  ];

  /** Which to offer, separated by spaces: `copy`, `rate`, `retry` and `rewind`. */
  @property() actions = 'copy';
  /** The id of the turn's prompt, which `tb-turn-action` carries. */
  @property({ attribute: 'prompt-id' }) promptId = '';
  /** What Copy gives. By default, the Markdown of the agent's messages just before it. */
  @property({ attribute: false }) content?: string;
  /** The rating that shows as pressed, until the reader gives another. */
  @property() rating: 'up' | 'down' | '' = '';
  /** How many turns follow. Rewind says that it takes them back too. */
  @property({ type: Number, attribute: 'later-turns' }) laterTurns = 0;
  /** Which version of the turn is shown, counted from 1. */
  @property({ type: Number }) position = 1;
  /** How many versions the turn has. */
  @property({ type: Number }) count = 1;
  /** The turn failed, so Retry is spelled out. */
  @property({ type: Boolean }) failed = false;
  /** Why the request failed. It is shown above the row. */
  @property() error = '';
  /** @internal The latest version is a rewind that nothing has followed. */
  @property({ attribute: false }) isVacant = false;
  /** @internal */
  @property({ attribute: false }) request = new TurnRequest();

  readonly #place = new Place(this, { provides: true });
  readonly #language = new NearestLanguage(this);
  #isConfirming = false;

  get #rating(): Rating | null {
    return this.request.rating === undefined ? this.rating || null : this.request.rating;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    this.request.host = this;
    if (changed.has('request')) this.#isConfirming = false;
    if (changed.has('rating') && this.hasUpdated) this.request.rating = undefined;
  }

  #send(action: 'retry' | 'rewind'): void {
    if (!this.request.isSending) void this.request.send(this, { action, id: textFrom(this.promptId) });
  }

  #rate(rating: Rating): void {
    const { request } = this;
    const former = this.#rating;
    const value = (request.rating = former === rating ? null : rating);
    void request.send(this, { action: 'rate', id: textFrom(this.promptId), value }, () => {
      if (request.rating === value) request.rating = former;
    });
  }

  async #setConfirming(isConfirming: boolean): Promise<void> {
    this.#isConfirming = isConfirming;
    this.requestUpdate();
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>(isConfirming ? '.cancel' : '.rewind')?.focus();
  }

  protected override render(): unknown {
    const { words } = this.#language;
    const listed = textFrom(this.actions).split(/\s+/);
    const offers = (name: string): boolean => listed.includes(name) && (name === 'copy' || !this.#place.view.readOnly);
    const rate = (rating: Rating, shape: typeof thumbsUp, label: string): unknown =>
      iconButton(rating, shape, label, () => this.#rate(rating), { pressed: this.#rating === rating });
    const text = (): string => this.content ?? answerBefore(this);
    const { isSending: isOff, failure } = this.request;
    const buttons = [
      offers('copy') && html`<tool-copy label=${words.say('copyAnswer')} .text=${text}></tool-copy>`,
      offers('rate') && [rate('up', thumbsUp, words.say('rateUp')), rate('down', thumbsDown, words.say('rateDown'))],
      offers('retry') && this.#renderRetry(words),
      offers('rewind') &&
        iconButton('rewind', undo, words.say('turnRewind'), () => void this.#setConfirming(true), { isOff }),
      this.count > 1 && this.#renderVersions(words),
    ];
    return html`${this.error ? html`<p part="error" class="failure" role="alert">${this.error}</p>` : nothing}
      <div part="actions" class="row">
        ${buttons.some(Boolean) ? html`<div class="buttons">${buttons.map((each) => each || nothing)}</div>` : nothing}
        <slot name="footer"></slot><slot></slot>
      </div>
      ${this.#isConfirming && offers('rewind') ? this.#renderConfirmation(words) : nothing}
      ${failure && textFrom(this.error).endsWith(failure) ? nothing : this.request.renderFailure(words)}`;
  }

  #renderRetry(words: Words): unknown {
    const isOff = this.request.isSending;
    const send = (): void => this.#send('retry');
    if (!this.failed && !this.error) return iconButton('retry', retry, words.say('turnRetry'), send, { isOff });
    return html`<button type="button" class="worded" aria-disabled=${isOff} @click=${send}>
      ${icon(retry)}${words.say('turnRetry')}
    </button>`;
  }

  #renderVersions(words: Words): unknown {
    const { position, count } = this;
    const step = (by: number) => (): void => void this.dispatchEvent(new AlternativeEvent(position + by));
    const note = position < count ? words.say('versionEarlier') : this.isVacant ? words.say('versionVacant') : '';
    return html`<div class="versions" role="group" aria-label=${words.say('versions')}>
      ${iconButton('previous', left, words.say('versionPrevious'), step(-1), { isOff: position <= 1 })}
      <span role="status" dir="ltr">${`${words.number(position)} / ${words.number(count)}`}</span>
      ${iconButton('next', right, words.say('versionNext'), step(1), { isOff: position >= count })}
      ${note ? html`<span class="note">${note}</span>` : nothing}
    </div>`;
  }

  #renderConfirmation(words: Words): unknown {
    const count = this.laterTurns;
    const close = (): void => void this.#setConfirming(false);
    const confirm = (): void => {
      close();
      this.#send('rewind');
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape') return;
      event.stopPropagation();
      close();
    };
    return html`<div class="ask" role="group" aria-labelledby="effect" @keydown=${onKey}>
      <p id="effect">${count > 0 ? words.say('rewindTakesLater', { count }) : words.say('rewindTakes')}</p>
      <button type="button" class="worded cancel" @click=${close}>${words.say('turnCancel')}</button>
      <button type="button" class="worded main" @click=${confirm}>${words.say('turnRewind')}</button>
    </div>`;
  }
}
