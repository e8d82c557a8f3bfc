import '../../dom/events.js';
import { define } from '../../context/place.js';
import { EditGroup } from './edit-group.js';

define('edit-group', EditGroup);

export { EditGroup };

declare global {
  interface HTMLElementTagNameMap {
    'edit-group': EditGroup;
  }
}
