import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const callBodyStyles = css`
  .detail .error-line {
    margin: 0;
  }
  .opened {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    padding-block-start: ${tb.spaces(0.5)};
  }
  .raw-switch {
    justify-self: end;
    padding-inline: ${tb.spaces(1.5)};
  }
  .raw-switch[aria-pressed='true'] {
    background: ${tb.hoverBackground};
    text-decoration: underline;
  }
  @media print {
    .raw-switch {
      display: none;
    }
  }
`;
