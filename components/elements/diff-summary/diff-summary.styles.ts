import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const diffSummaryStyles = css`
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .rule .label:empty {
    display: none;
  }
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: ${tb.spaces(1.5)};
  }
`;
