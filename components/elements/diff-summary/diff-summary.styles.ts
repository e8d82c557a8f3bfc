import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const diffSummaryStyles = css`
  :host {
    display: flow-root;
  }
  .card {
    margin-block: ${tb.spaces(1)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: calc(${tb.radius} * 1.25);
  }
  .head:not(.files *),
  .files {
    padding: ${tb.spaces(0.5)} ${tb.spaces(3)};
  }
  .files {
    border-block-start: ${tb.borderWidth} solid ${tb.border};
  }
  .lead {
    display: none;
  }
  .head .label {
    color: ${tb.text};
    font-weight: ${tb.fontWeightStrong};
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .review,
  .more {
    min-block-size: ${tb.rowHeight};
    border-radius: ${tb.radiusSmall};
    font-size: calc(${tb.fontSize} * 0.95);
  }
  .review {
    flex: none;
    margin-inline-start: ${tb.spaces(3)};
    color: ${tb.accent};
  }
  .more {
    color: ${tb.muted};
  }
  :is(.review, .more):hover {
    text-decoration: underline;
    text-underline-offset: 0.2em;
  }
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: ${tb.spaces(1.5)};
    padding-inline-start: 0;
  }
  @media print {
    .review {
      display: none;
    }
  }
`;
