import '../../dom/events.js';
import '../../payloads/tool-media/index.js';
import { define } from '../../context/place.js';
import { ComputerGroup } from './computer-group.js';

define('computer-group', ComputerGroup);

export { ComputerGroup };

declare global {
  interface HTMLElementTagNameMap {
    'computer-group': ComputerGroup;
  }
}
