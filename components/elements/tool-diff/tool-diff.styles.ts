import { css } from 'lit';
import * as content from '../../styles/content-tokens.js';
import * as tb from '../../styles/tokens.js';

export const styles = css`
  .text {
    padding-block: ${tb.spaces(1.5)};
    print-color-adjust: exact;
  }
  .added {
    background: ${content.addedBackground};
  }
  .removed {
    background: ${content.removedBackground};
  }
  :is(.added, .removed) .gutter {
    color: inherit;
  }
  .changed {
    border-radius: calc(${tb.radiusSmall} / 3);
  }
  .added .changed {
    background: ${content.addedWordBackground};
  }
  .removed .changed {
    background: ${content.removedWordBackground};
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
