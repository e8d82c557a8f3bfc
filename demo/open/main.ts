import { LogViewer } from '../../components/viewer/index.js';
import { textAt } from '../../components/viewer/text-at.js';
import staticCss from '../../themes/static.css?raw';
import { startPage } from '../site/header.js';
import { themeCss } from '../site/theme.js';

const viewer = new LogViewer();
viewer.loadAssets = async () => ({ script: await textAt('dist/tool-blocks.js'), styles: [staticCss, themeCss()] });
document.body.append(viewer);
startPage('open.html', () => void viewer.updateComplete.then(() => viewer.nameDocument()));
