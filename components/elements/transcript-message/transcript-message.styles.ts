import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const transcriptMessageStyles = css`
  .message {
    position: relative;
    padding-block: ${tb.spaces(2.5)};
    overflow-wrap: anywhere;
  }
  .message > .line {
    display: flex;
    align-items: end;
  }
  .line > .text {
    flex: 1;
    min-inline-size: 0;
  }
  :host(:state(narration)) {
    color: ${tb.muted};
  }
  .message.narration {
    padding-block: ${tb.spaces(2.5)} ${tb.spaces(1)};
  }
  .message > * > tool-copy {
    flex: none;
    transition: opacity ${tb.duration};
  }
  /* It takes the place of the space under the text. */
  .foot > tool-copy {
    margin-inline-start: ${tb.spaces(-1)};
  }
  .message:has(> .foot > tool-copy) {
    padding-block-end: 0;
  }
  @media (hover: hover) {
    .message:not(:hover, :focus-within) tool-copy {
      opacity: 0;
    }
  }
  .foot {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    column-gap: ${tb.spaces(2)};
  }
  .foot > time {
    margin-inline-start: auto;
  }
  .line > time {
    align-self: start;
    margin-inline-start: ${tb.spaces(2)};
  }
  :is(.line, .foot) > .repeat {
    display: none;
  }
  .message.user {
    padding-block: ${tb.spaces(5)} ${tb.spaces(3)};
  }
  .user > .line {
    flex-direction: row-reverse;
  }
  .user > .line > .text {
    flex: 0 1 auto;
    max-inline-size: 85%;
    padding: ${tb.spaces(2)} ${tb.spaces(3.5)};
    border: ${tb.borderWidth} solid transparent;
    border-radius: calc(${tb.radius} * 2);
    background: ${tb.bubbleBackground};
  }
  /* Its word of confirmation hangs beside the bubble, and moves nothing. */
  .user > .line > tool-copy {
    justify-content: end;
    inline-size: ${tb.rowHeightSlim};
    margin: 0 ${tb.space} ${tb.spaces(2)};
  }
  .user > .foot {
    justify-content: end;
  }
  .user > .foot > time {
    margin: 0;
  }
  .message.system {
    padding-block: ${tb.spaces(1)};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .data-label {
    margin: 0;
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .attachments:not(:first-child) {
    padding-block-start: ${tb.spaces(2)};
  }
  .thumbnails {
    display: flex;
    flex-wrap: wrap;
    gap: ${tb.spaces(2)};
  }
  /* A notice that opens onto nothing has only its row to be read in. */
  .notice .fixed {
    display: flow-root;
    padding-block: max(0px, (${tb.rowHeight} - 1lh) / 2);
    padding-inline-start: ${tb.indent};
    overflow-wrap: anywhere;
    white-space: normal;
  }
  .notice .fixed .lead {
    position: absolute;
    inset-inline-start: 0;
    align-items: center;
    block-size: 1lh;
  }
  .notice .fixed .label {
    margin-inline-end: ${tb.space};
  }
  .notice .label {
    font-weight: ${tb.fontWeightStrong};
  }
  .notice.error :is(.lead, .label) {
    color: ${tb.danger};
  }
  .notice:is(.limit, .refusal) .lead {
    color: ${tb.warning};
  }
  .notice .body {
    color: ${tb.muted};
  }
  @media print {
    .message > * > tool-copy {
      display: none;
    }
  }
`;
