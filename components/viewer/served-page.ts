/** The entry of `dist/viewer.js`, the script of the page that `tool-blocks serve` gives. */
import { css } from 'lit';
import { isChinese } from '../language/languages.js';
import { LogViewer } from './index.js';
import { followRestarts } from './restart.js';
import { textAt } from './text-at.js';

const { styleSheet } = css`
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
if (styleSheet) document.adoptedStyleSheets.push(styleSheet);

const lang = new URLSearchParams(location.search).get('lang') ?? navigator.language;
document.documentElement.lang = isChinese(lang) ? 'zh-CN' : /^en-[A-Z]{2}$/.test(lang) ? lang : 'en';

const viewer = new LogViewer();
viewer.served = true;
viewer.loadAssets = async () => ({
  script: await textAt('dist/tool-blocks.js'),
  styles: [await textAt('themes/static.css')],
});
followRestarts(() => viewer.reconnect());
document.body.append(viewer);
