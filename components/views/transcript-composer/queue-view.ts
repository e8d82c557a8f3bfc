/** The messages above the box: each with its state, to be edited, removed or let go. */
import { html, nothing, type ReactiveElement } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import turnIcon from 'lucide/dist/esm/icons/corner-down-right.mjs';
import cross from 'lucide/dist/esm/icons/x.mjs';
import { icon } from '../../content/icon.js';
import { isComposing, isSendKey } from '../../dom/send-key.js';
import '../../language/en/composer.js';
import type { Words } from '../../language/words.js';
import { markDirectionControls } from '../../text/invisible.js';
import { sizedFor } from './text-box.js';
import type { Message, Outbox } from './outbox.js';

const STATE_WORDS = {
  queued: 'queueQueued',
  sending: 'queueSending',
  paused: 'queuePaused',
  failed: 'queueFailed',
  unconfirmed: 'queueUnconfirmed',
} as const;

const LONGEST_LINE = 200;

interface Queue {
  readonly host: ReactiveElement;
  readonly outbox: Outbox;
  readonly words: Words;
  /** Something in it will not go out unless the user says so. */
  readonly isHalted: boolean;
  /** Set while the run waits for an answer, which the user may want to write past. */
  readonly sendNow: (() => void) | undefined;
}

function endEdit({ host, outbox }: Queue, isKept: boolean): void {
  if (!outbox.editing) return;
  const { message, original } = outbox.editing;
  message.text = isKept ? message.text.trimEnd() : original;
  if (message.text || message.files.length) outbox.change({ editing: undefined });
  else outbox.remove(message);
  host.focus();
}

async function startEdit(queue: Queue, message: Message): Promise<void> {
  const { host, outbox } = queue;
  endEdit(queue, true);
  outbox.change({ editing: { message, original: message.text } });
  await host.updateComplete;
  host.renderRoot.querySelector<HTMLElement>('.editor textarea')?.focus();
}

function renderEditor(queue: Queue, message: Message): unknown {
  const { outbox, words } = queue;
  const onInput = ({ target }: Event): void => {
    message.text = (target as HTMLTextAreaElement).value;
    outbox.change();
  };
  const onKey = (event: KeyboardEvent): void => {
    if (isComposing(event) || !(event.key === 'Escape' || isSendKey(event))) return;
    event.preventDefault();
    endEdit(queue, event.key === 'Enter');
  };
  return html`<li part="queued" class="editor">
    <div class="growing" ${sizedFor(message.text)}>
      <textarea
        rows="1"
        dir="auto"
        aria-label=${words.say('queueEditing')}
        .value=${live(message.text)}
        @input=${onInput}
        @keydown=${onKey}
      ></textarea>
    </div>
    <button type="button" class="worded" @click=${() => endEdit(queue, false)}>${words.say('queueCancel')}</button>
    <button type="button" class="worded" @click=${() => endEdit(queue, true)}>${words.say('queueSave')}</button>
  </li>`;
}

function renderMessage(queue: Queue, message: Message): unknown {
  const { host, outbox, words } = queue;
  if (outbox.editing?.message === message) return renderEditor(queue, message);
  const parts = [message.text.slice(0, LONGEST_LINE), ...message.files.map(({ name }) => name)];
  const text = markDirectionControls(parts.filter(Boolean).join(' · '));
  const state = html`<span class="state ${message.state}">${words.say(STATE_WORDS[message.state])}</span>`;
  if (message.state === 'sending')
    return html`<li part="queued">${icon(turnIcon)}<bdi class="name">${text}</bdi>${state}</li>`;
  const [edit, remove] = [words.say('queueEdit', { text }), words.say('queueRemove', { text })];
  const onRemove = (): void => {
    outbox.remove(message);
    host.focus();
  };
  return html`<li part="queued">
    ${icon(turnIcon)}
    <button type="button" class="name" aria-label=${edit} title=${edit} @click=${() => startEdit(queue, message)}>
      <bdi>${text}</bdi>
    </button>
    ${state}
    <button type="button" class="icon-button" aria-label=${remove} title=${remove} @click=${onRemove}>
      ${icon(cross)}
    </button>
  </li>`;
}

export function renderQueue(queue: Queue): unknown {
  const { host, outbox, words, isHalted, sendNow } = queue;
  if (outbox.messages.length === 0) return nothing;
  const renderButton = (label: string, press: () => void): unknown => {
    const onClick = (): void => {
      press();
      host.focus();
    };
    return html`<button type="button" class="worded" @click=${onClick}>${label}</button>`;
  };
  return html`<div part="queue" class="queue">
    <ol aria-label=${words.say('queue')}>
      ${repeat(
        outbox.messages,
        (message) => message,
        (message) => renderMessage(queue, message),
      )}
    </ol>
    ${isHalted ? renderButton(words.say('queueResume'), () => outbox.resume()) : nothing}
    ${sendNow ? renderButton(words.say('queueSendNow'), sendNow) : nothing}
  </div>`;
}
