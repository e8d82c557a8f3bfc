import '../../dom/events.js';
import { define } from '../../context/place.js';
import { TurnWork } from './turn-work.js';

define('turn-work', TurnWork);

export { TurnWork };

declare global {
  interface HTMLElementTagNameMap {
    'turn-work': TurnWork;
  }
}
