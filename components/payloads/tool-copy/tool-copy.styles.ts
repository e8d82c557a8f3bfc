import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const styles = css`
  :host {
    position: relative;
    display: inline-flex;
    align-items: center;
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    white-space: nowrap;
    -webkit-user-select: none;
    user-select: none;
  }
  /* The word hangs over whatever is beside the button, and moves nothing. */
  span {
    position: absolute;
    inset-inline-end: 100%;
  }
  span:has(+ .copied, + .copyFailed) {
    padding-inline: ${tb.spaces(1.5)};
    border-radius: ${tb.radiusSmall};
    background: ${tb.surface};
  }
  button {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: ${tb.spaces(0.5)};
    min-inline-size: ${tb.rowHeightSlim};
    block-size: ${tb.rowHeightSlim};
    border-radius: ${tb.radiusSmall};
  }
  .worded {
    padding-inline: ${tb.spaces(1.5)};
  }
  button:hover {
    background: ${tb.hoverBackground};
  }
  .icon {
    scale: 0.875;
  }
  .copied {
    color: ${tb.success};
  }
  .copyFailed {
    color: ${tb.danger};
  }
`;
