import { css } from 'lit';
import * as tb from '../styles/tokens.js';

export const statusStyles = css`
  .status {
    position: relative;
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: ${tb.spaces(2)};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    white-space: nowrap;
  }
  /* A success has its colour as it lands, and then rests. */
  .status.done .icon {
    color: ${tb.tint(tb.muted, 75)};
    transition: color calc(${tb.duration} * 6) calc(${tb.duration} * 4);
  }
  .status.done .arriving {
    color: ${tb.success};
    transition: none;
  }
  .status.error {
    color: ${tb.danger};
  }
  .status.awaiting .icon {
    color: ${tb.warning};
  }
  .status:is(.running, .streaming, .background) .icon {
    color: ${tb.accent};
  }
  /* A spring of stiffness 400 and damping 20, sampled over 450 ms. */
  .status .arriving {
    animation: spring-in calc(${tb.duration} * 3)
      linear(0, 0.14, 0.45, 0.76, 0.99, 1.12, 1.16, 1.14, 1.09, 1.04, 1, 0.98, 0.97, 0.98, 0.98, 1);
  }
  .status:is(.running, .streaming) .icon {
    animation: spin calc(${tb.duration} * 7) linear infinite;
  }
  .status:is(.running, .streaming) .arriving {
    animation:
      fade-in ${tb.duration},
      spin calc(${tb.duration} * 7) linear infinite;
  }
  /* Chromium turns an SVG off the main thread only by its transform. */
  @keyframes spin {
    to {
      transform: rotate(1turn);
    }
  }
  @keyframes fade-in {
    from {
      opacity: 0;
    }
  }
  @keyframes spring-in {
    from {
      scale: 0.3;
    }
  }
`;
