import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const styles = css`
  :host {
    display: inline-flex;
    align-items: center;
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    white-space: nowrap;
    -webkit-user-select: none;
    user-select: none;
  }
  span {
    text-indent: ${tb.spaces(1.5)};
  }
  button {
    display: grid;
    place-items: center;
    inline-size: ${tb.rowHeightSlim};
    block-size: ${tb.rowHeightSlim};
    border-radius: ${tb.radiusSmall};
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
