/** The entry of `dist/viewer.js`, the script of the page that `tool-blocks serve` gives. */
import { isChinese } from '../language/languages.js';
import { LogViewer } from './index.js';
import { followRestarts } from './restart.js';
import { servedPageStyles } from './served-page.styles.js';
import { textAt } from './text-at.js';

const { styleSheet } = servedPageStyles;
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
