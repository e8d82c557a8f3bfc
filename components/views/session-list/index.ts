import { define } from '../../context/place.js';
import { SessionList } from './session-list.js';

define('session-list', SessionList);

export { SessionList };

declare global {
  interface HTMLElementTagNameMap {
    'session-list': SessionList;
  }
}
