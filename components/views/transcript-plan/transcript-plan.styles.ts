import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const planStyles = css`
  .track {
    flex: 1;
    min-inline-size: ${tb.spaces(16)};
    block-size: ${tb.space};
    overflow: clip;
    border-radius: ${tb.space};
    background: ${tb.border};
    forced-color-adjust: none;
  }
  .done {
    block-size: 100%;
    background: ${tb.success};
    transition: inline-size ${tb.duration};
  }
  .checklist li {
    padding: 0;
  }
  .entry {
    display: flex;
    gap: ${tb.spaces(2)};
    padding-inline: 0;
    text-decoration: inherit;
  }
`;
