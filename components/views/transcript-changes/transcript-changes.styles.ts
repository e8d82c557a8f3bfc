import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const changesStyles = css`
  li {
    padding-inline-start: min(var(--depth) * ${tb.spaces(3)}, 40%);
  }
  .label:empty {
    display: none;
  }
  .edit {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: ${tb.space};
    padding-block-end: ${tb.spaces(2)};
  }
  .edit > .entry {
    display: flex;
    align-items: center;
    gap: ${tb.spaces(1.5)};
    padding: 0;
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .edit > .entry .icon {
    margin-inline-start: auto;
  }
`;
