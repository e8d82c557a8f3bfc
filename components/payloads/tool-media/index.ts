import { define } from '../../context/define.js';
import { ToolMedia } from './tool-media.js';

define('tool-media', ToolMedia);

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'tool-media': ToolMedia;
  }
}
