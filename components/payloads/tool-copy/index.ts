import { define } from '../../context/define.js';
import { ToolCopy } from './tool-copy.js';

define('tool-copy', ToolCopy);

export { ToolCopy };

declare global {
  interface HTMLElementTagNameMap {
    'tool-copy': ToolCopy;
  }
}
