import '../../payloads/index.js';
import '../../controllers/events.js';
import { define } from '../../context/define.js';
import { ToolCall } from './tool-call.js';

define('tool-call', ToolCall);

export { ToolCall };

declare global {
  interface HTMLElementTagNameMap {
    'tool-call': ToolCall;
  }
}
