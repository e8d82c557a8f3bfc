import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const transcriptMessageStyles = css`
  .message {
    position: relative;
    padding-block: ${tb.spaces(2)};
    overflow-wrap: anywhere;
  }
  .message.user {
    display: flex;
    justify-content: end;
    padding-block: ${tb.spaces(3)};
  }
  .user > .text {
    min-inline-size: 0;
    max-inline-size: 85%;
    padding: ${tb.spaces(2)} ${tb.spaces(3)};
    border: ${tb.borderWidth} solid transparent;
    border-radius: calc(${tb.radius} * 1.5);
    background: ${tb.bubbleBackground};
  }
  /* People break lines in a prompt on purpose. */
  .user p {
    white-space: pre-wrap;
  }
  .message.system {
    padding-block: ${tb.spaces(1)};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .attachments:not(:first-child) {
    padding-block-start: ${tb.spaces(2)};
  }
  .notice .row {
    font-size: ${tb.fontSizeSmall};
  }
  .notice .label {
    color: inherit;
  }
  .notice.error :is(.lead, .label) {
    color: ${tb.danger};
  }
  .notice .body {
    color: ${tb.muted};
  }
`;
