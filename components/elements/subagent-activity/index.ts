import '../../controllers/events.js';
import { define } from '../../context/define.js';
import { SubagentActivity } from './subagent-activity.js';

define('subagent-activity', SubagentActivity);

export { SubagentActivity };

declare global {
  interface HTMLElementTagNameMap {
    'subagent-activity': SubagentActivity;
  }
}
