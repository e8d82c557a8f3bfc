import { css } from 'lit';

export const servedPageStyles = css`
  :root {
    color-scheme: light dark;
    font-family: system-ui, sans-serif;
    line-height: 1.5;
  }
  body {
    margin: 0;
  }
  /* Without it, Chromium's select-all takes nothing, because all the text is in shadow roots. */
  #selectable {
    position: absolute;
  }
  @media screen {
    body > log-viewer {
      block-size: 100dvh;
    }
  }
`;
