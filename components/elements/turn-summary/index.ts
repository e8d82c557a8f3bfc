import { define } from '../../context/define.js';
import { TurnSummary } from './turn-summary.js';

define('turn-summary', TurnSummary);

export { TurnSummary };

declare global {
  interface HTMLElementTagNameMap {
    'turn-summary': TurnSummary;
  }
}
