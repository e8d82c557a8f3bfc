import '../tool-code/index.js';
import { define } from '../../context/place.js';
import { ToolJson } from './tool-json.js';

define('tool-json', ToolJson);

export { ToolJson };

declare global {
  interface HTMLElementTagNameMap {
    'tool-json': ToolJson;
  }
}
