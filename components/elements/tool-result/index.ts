import '../../renderers/parts.js';
import { define } from '../define.js';
import { ToolResult } from './tool-result.js';

define('tool-result', ToolResult);

export { ToolResult };

declare global {
  interface HTMLElementTagNameMap {
    'tool-result': ToolResult;
  }
}
