import { define } from '../../context/place.js';
import { TranscriptComposer } from './transcript-composer.js';

define('transcript-composer', TranscriptComposer);

export { TranscriptComposer };

declare global {
  interface HTMLElementTagNameMap {
    'transcript-composer': TranscriptComposer;
  }
}
