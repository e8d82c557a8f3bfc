import { css } from 'lit';
import * as payload from '../../styles/payload-tokens.js';
import * as tb from '../../styles/tokens.js';

export const styles = css`
  .text {
    padding-block: ${tb.spaces(1.5)};
    print-color-adjust: exact;
  }
  .added {
    background: ${payload.addedBackground};
  }
  .removed {
    background: ${payload.removedBackground};
  }
  :is(.added, .removed) .gutter {
    color: inherit;
  }
  .changed {
    border-radius: calc(${tb.radiusSmall} / 3);
  }
  .added .changed {
    background: ${payload.addedWordBackground};
  }
  .removed .changed {
    background: ${payload.removedWordBackground};
  }
  .note {
    color: ${tb.muted};
  }
  .split .piece {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    padding: 0;
  }
  .split .line {
    position: relative;
    margin: 0;
  }
  .old {
    grid-column: 1;
  }
  .new {
    grid-column: 2;
    border-inline-start: ${tb.borderWidth} solid ${tb.border};
  }
  .blank {
    background: ${tb.tint(tb.muted, 6)};
  }
  .blank,
  [data-side='old'] .new,
  [data-side='new'] .old {
    -webkit-user-select: none;
    user-select: none;
  }
  @media (forced-colors: active) {
    .changed {
      text-decoration: underline;
    }
  }
`;
