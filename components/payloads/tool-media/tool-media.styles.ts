import { css } from 'lit';
import * as payload from '../../styles/payload-tokens.js';
import * as tb from '../../styles/tokens.js';

export const styles = css`
  .chip,
  .picture,
  video {
    max-inline-size: 100%;
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radius};
    background: ${tb.payloadBackground};
  }
  .chip {
    display: flex;
    gap: ${tb.spaces(2)};
    align-items: center;
    inline-size: fit-content;
    min-block-size: ${tb.rowHeight};
    padding: ${tb.space} ${tb.spaces(2.5)};
    color: inherit;
    text-decoration: none;
    overflow-wrap: anywhere;
  }
  :is(a, button).chip:hover {
    border-color: ${tb.muted};
  }
  .note,
  .chip .icon {
    color: ${tb.muted};
  }
  .note {
    margin-inline-start: ${tb.space};
  }
  .picture {
    position: relative;
    display: grid;
    place-items: center;
    min-inline-size: ${tb.rowHeightSlim};
    min-block-size: ${tb.rowHeightSlim};
    overflow: clip;
    cursor: zoom-in;
  }
  img,
  audio,
  video {
    display: block;
    max-inline-size: 100%;
    max-block-size: ${payload.mediaHeight};
  }
  :host([thumbnail]) .picture img {
    inline-size: ${payload.thumbnailSize};
    block-size: ${payload.thumbnailSize};
    object-fit: cover;
  }
  .marks {
    --inset: 0px;
    position: absolute;
    inset: var(--inset);
    inline-size: calc(100% - 2 * var(--inset));
    block-size: calc(100% - 2 * var(--inset));
    /* The halo sets a ring off from a picture of any colour. */
    filter: drop-shadow(0 0 1px ${tb.background}) drop-shadow(0 0 1px ${tb.background});
    pointer-events: none;
  }
  dialog .marks {
    --inset: ${tb.spaces(4)};
  }
  .marks circle {
    fill: ${tb.tint(tb.danger, 25)};
    stroke: ${tb.danger};
    stroke-width: 2.5px;
    vector-effect: non-scaling-stroke;
  }
  dialog {
    inline-size: 100%;
    max-inline-size: none;
    block-size: 100%;
    max-block-size: none;
    padding: ${tb.spaces(4)};
    border: 0;
    background: none;
    cursor: zoom-out;
  }
  dialog::backdrop {
    background: ${payload.backdrop};
  }
  dialog img {
    inline-size: 100%;
    block-size: 100%;
    max-block-size: none;
    object-fit: contain;
  }
  .close {
    position: absolute;
    inset-block-start: ${tb.spaces(3)};
    inset-inline-end: ${tb.spaces(3)};
    padding: ${tb.spaces(2)};
    border-radius: ${tb.radius};
    background: ${tb.background};
    color: ${tb.text};
    line-height: 0;
  }
`;
