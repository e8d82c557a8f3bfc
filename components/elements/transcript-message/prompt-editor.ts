import { css, html, type ReactiveElement } from 'lit';
import { live } from 'lit/directives/live.js';
import pencil from 'lucide/dist/esm/icons/pencil.mjs';
import { isComposing, isSendKey } from '../../dom/send-key.js';
import type { Words } from '../../language/words.js';
import * as tb from '../../styles/tokens.js';
import { iconButton, type TurnRequest } from '../turn-actions/turn-request.js';

const MOST_ROWS = 12;

export const promptEditorStyles = css`
  .editor {
    padding: ${tb.spaces(2)} ${tb.spaces(3)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: calc(${tb.radius} * 2);
  }
  .editor:has(textarea:focus-visible) {
    outline: ${tb.focusRing};
  }
  .editor textarea {
    display: block;
    inline-size: 100%;
    min-block-size: 2lh;
    max-block-size: ${MOST_ROWS}lh;
    margin-block-end: ${tb.spaces(2)};
    padding: 0;
    border: 0;
    outline: none;
    background: none;
    color: inherit;
    font: inherit;
    resize: none;
    field-sizing: content;
  }
  .line > .edit {
    margin: 0 ${tb.space} ${tb.spaces(2)};
  }
`;

/** Edits a prompt in place. The text is kept in the request, which may outlast the element. */
export class PromptEditor {
  readonly #host: ReactiveElement;
  readonly #request: TurnRequest;
  readonly #id: string;

  constructor(host: ReactiveElement, request: TurnRequest, id: string) {
    this.#host = request.host = host;
    this.#request = request;
    this.#id = id;
  }

  get isOpen(): boolean {
    return this.#request.draft !== undefined;
  }

  renderButton(text: string, words: Words): unknown {
    return iconButton('edit', pencil, words.say('editPrompt'), () => void this.#setDraft(text));
  }

  render(count: number, words: Words): unknown {
    const draft = this.#request.draft ?? '';
    const onInput = ({ target }: Event): void => {
      this.#request.draft = (target as HTMLTextAreaElement).value;
      this.#host.requestUpdate();
    };
    return html`<div class="editor" @keydown=${(event: KeyboardEvent) => this.#onKey(event)}>
      <textarea
        dir="auto"
        rows=${Math.min(draft.split('\n').length + 1, MOST_ROWS)}
        aria-label=${words.say('editPrompt')}
        aria-describedby="effect"
        .value=${live(draft)}
        @input=${onInput}
      ></textarea>
      ${this.#request.renderFailure(words)}
      <div class="ask">
        <p id="effect">${count > 0 ? words.say('editReplacesLater', { count }) : words.say('editReplaces')}</p>
        <button type="button" class="worded" @click=${() => this.#setDraft(undefined)}>
          ${words.say('turnCancel')}
        </button>
        <button type="button" class="worded main" aria-disabled=${!draft.trim()} @click=${() => this.#send()}>
          ${words.say('editSend')}
        </button>
      </div>
    </div>`;
  }

  #onKey(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === 'Escape') void this.#setDraft(undefined);
    else if (isSendKey(event) && event.target instanceof HTMLTextAreaElement) this.#send();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #send(): void {
    const request = this.#request;
    const value = request.draft;
    if (!value?.trim()) return;
    void this.#setDraft(undefined);
    void request.send(this.#host, { action: 'edit', id: this.#id, value }, () => {
      request.draft ??= value;
      // The reader may be typing somewhere else by now.
      if (request.host?.matches(':focus-within')) void this.#focus();
    });
  }

  async #setDraft(draft: string | undefined): Promise<void> {
    Object.assign(this.#request, { draft, failure: undefined });
    await this.#focus();
  }

  async #focus(): Promise<void> {
    const host = this.#request.host ?? this.#host;
    host.requestUpdate();
    await host.updateComplete;
    host.renderRoot.querySelector<HTMLElement>('.editor textarea, .edit')?.focus();
  }
}
