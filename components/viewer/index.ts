import '../export/preload.js';
import '../formats/all.js';
import '../views/session-list/index.js';
import '../views/transcript-compare/index.js';
import '../views/transcript-page/index.js';
import { define } from '../context/place.js';
import { LogViewer } from './log-viewer.js';

define('log-viewer', LogViewer);

export { LogViewer };

declare global {
  interface HTMLElementTagNameMap {
    'log-viewer': LogViewer;
  }
}
