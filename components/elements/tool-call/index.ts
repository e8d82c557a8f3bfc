import '../../renderers/parts.js';
import { define } from '../define.js';
import { ToolCall } from './tool-call.js';

define('tool-call', ToolCall);

export { ToolCall };

declare global {
  interface HTMLElementTagNameMap {
    'tool-call': ToolCall;
  }
}
