import { define } from '../define.js';
import { ToolCode } from './tool-code.js';

define('tool-code', ToolCode);

export { ToolCode };

declare global {
  interface HTMLElementTagNameMap {
    'tool-code': ToolCode;
  }
}
