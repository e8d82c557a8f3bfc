import '../../payloads/tool-diff/index.js';
import '../../controllers/events.js';
import { define } from '../../context/define.js';
import { DiffSummary } from './diff-summary.js';

define('diff-summary', DiffSummary);

export { DiffSummary };
export type { FileDiff } from '../../model/action.js';
export type { FileChange } from './file-change.js';

declare global {
  interface HTMLElementTagNameMap {
    'diff-summary': DiffSummary;
  }
}
