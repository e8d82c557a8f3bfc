import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const styles = css`
  .strip {
    max-inline-size: 30rem;
    margin-block: ${tb.space};
    margin-inline-start: ${tb.indent};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .caption {
    margin-block: ${tb.space};
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .thumbnails {
    display: grid;
    grid-template-columns: repeat(5, minmax(0, 1fr));
    gap: ${tb.space};
  }
  .thumbnail {
    min-block-size: 24px;
    aspect-ratio: 16 / 10;
    overflow: hidden;
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radiusSmall};
    text-align: center;
  }
  .thumbnail[aria-current='true'] {
    outline: 2px solid ${tb.accent};
    outline-offset: -1px;
  }
  .thumbnail img {
    display: block;
    inline-size: 100%;
    block-size: 100%;
    object-fit: cover;
  }
  .steps {
    display: flex;
    gap: ${tb.space};
    align-items: center;
    margin-block-start: ${tb.space};
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .steps button {
    display: grid;
    flex: none;
    place-items: center;
    inline-size: 24px;
    block-size: 24px;
    border-radius: ${tb.radiusSmall};
  }
  .steps button:dir(rtl) {
    scale: -1 1;
  }
  .steps [aria-disabled='true'] {
    opacity: 0.4;
    cursor: default;
  }
  input {
    flex: 1;
    min-inline-size: 0;
    block-size: 24px;
    margin: 0;
    accent-color: ${tb.muted};
  }
`;
