import { define } from '../../context/define.js';
import { TranscriptUsage } from './transcript-usage.js';

define('transcript-usage', TranscriptUsage);

export { TranscriptUsage };

declare global {
  interface HTMLElementTagNameMap {
    'transcript-usage': TranscriptUsage;
  }
}
