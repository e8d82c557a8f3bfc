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
  @media (forced-colors: active) {
    .changed {
      text-decoration: underline;
    }
  }
`;
