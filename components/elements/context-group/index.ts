import '../../controllers/events.js';
import { define } from '../../context/define.js';
import { ContextGroup } from './context-group.js';

define('context-group', ContextGroup);

export { ContextGroup };

declare global {
  interface HTMLElementTagNameMap {
    'context-group': ContextGroup;
  }
}
