import { css, html, nothing, type ReactiveElement, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import { icon, type IconShape } from '../../content/icon.js';
import type { Words } from '../../language/words.js';
import * as tb from '../../styles/tokens.js';
import { asFields, asText } from '../../text/narrow.js';
import { TurnActionEvent, type TurnActionDetail } from './turn-events.js';

export type Rating = 'up' | 'down';

export const causeOf = (error: unknown): string => asText(error) ?? asText(asFields(error).message) ?? '';

/** What the reader is asking of one turn. A feed keeps it, so that it outlasts the element that shows it. */
export class TurnRequest {
  /** The element that shows it now. */
  host?: ReactiveElement;
  /** The text of a prompt that is being edited. */
  draft?: string;
  /** `null` once the reader has taken a rating back. */
  rating?: Rating | null;
  /** Why the last request was not taken. */
  failure?: string;
  isSending = false;

  /** `undo` is called if the app does not take it. */
  async send(from: ReactiveElement, detail: TurnActionDetail, undo?: () => void): Promise<void> {
    this.failure = undefined;
    this.isSending = detail.action !== 'rate';
    from.requestUpdate();
    try {
      await new TurnActionEvent(detail).dispatchOn(from);
    } catch (error) {
      this.failure = causeOf(error);
      undo?.();
    }
    this.isSending = false;
    this.host?.requestUpdate();
  }

  renderFailure(words: Words): unknown {
    const { failure: cause } = this;
    if (cause === undefined) return nothing;
    return html`<p class="failure" role="alert">
      ${cause ? words.say('turnNotSent', { cause }) : words.say('turnNotSentBare')}
    </p>`;
  }
}

interface ButtonState {
  readonly pressed?: boolean;
  /** It keeps the focus, which a `disabled` button would lose. */
  readonly isOff?: boolean;
}

export const iconButton = (
  name: string,
  shape: IconShape,
  label: string,
  press: () => void,
  { pressed, isOff = false }: ButtonState = {},
): TemplateResult =>
  html`<button
    type="button"
    class="icon-button action ${name}"
    aria-label=${label}
    title=${label}
    aria-pressed=${ifDefined(pressed)}
    aria-disabled=${isOff}
    @click=${() => isOff || press()}
  >
    ${icon(shape)}
  </button>`;

export const requestStyles = css`
  .action {
    color: ${tb.muted};
  }
  :is(.action, .worded):hover {
    background: ${tb.hoverBackground};
    color: ${tb.text};
  }
  .action[aria-pressed='true'] {
    color: ${tb.text};
  }
  .action[aria-pressed='true'] .icon {
    fill: currentColor;
    fill-opacity: 0.35;
  }
  :is(.action, .worded)[aria-disabled='true'] {
    background: none;
    opacity: 0.4;
    cursor: default;
  }
  .worded {
    display: inline-flex;
    align-items: center;
    gap: ${tb.spaces(1.5)};
    min-block-size: ${tb.rowHeight};
    padding-inline: ${tb.spaces(3)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radius};
    color: ${tb.text};
  }
  .worded.main {
    border-color: ${tb.text};
    font-weight: ${tb.fontWeightStrong};
  }
  .ask {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    gap: ${tb.spaces(2)};
  }
  .ask > p {
    flex: 1 1 20em;
    margin: 0;
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .failure {
    margin: ${tb.space} 0;
    color: ${tb.danger};
    overflow-wrap: anywhere;
  }
  @media print {
    .action,
    .worded {
      display: none;
    }
  }
`;
