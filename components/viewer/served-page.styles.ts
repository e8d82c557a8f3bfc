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
  @media screen {
    body > log-viewer {
      block-size: 100dvh;
    }
  }
`;
