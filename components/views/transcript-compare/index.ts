import '../../elements/tool-call/index.js';
import '../../elements/tool-result/index.js';
import '../../payloads/tool-diff/index.js';
import '../transcript-header/index.js';
import { define } from '../../context/place.js';
import { ComparedStep } from './compared-step.js';
import { TranscriptCompare } from './transcript-compare.js';

define('compared-step', ComparedStep);
define('transcript-compare', TranscriptCompare);

export { TranscriptCompare };

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'compared-step': ComparedStep;
    'transcript-compare': TranscriptCompare;
  }
}
