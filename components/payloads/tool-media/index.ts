import { define } from '../../context/define.js';
import { ToolMedia } from './tool-media.js';

define('tool-media', ToolMedia);

export { ToolMedia };

declare global {
  interface HTMLElementTagNameMap {
    'tool-media': ToolMedia;
  }
}
