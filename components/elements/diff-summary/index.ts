import '../tool-diff/index.js';
import { define } from '../define.js';
import { DiffSummary } from './diff-summary.js';

define('diff-summary', DiffSummary);

export { DiffSummary };
export type { FileChange, FileDiff } from '../../rows/file-changes.js';

declare global {
  interface HTMLElementTagNameMap {
    'diff-summary': DiffSummary;
  }
}
