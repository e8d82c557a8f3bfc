import '../../payloads/tool-copy/index.js';
import { define } from '../../context/place.js';
import { TurnActions } from './turn-actions.js';

define('turn-actions', TurnActions);

export { TurnActions };

declare global {
  interface HTMLElementTagNameMap {
    'turn-actions': TurnActions;
  }
}
