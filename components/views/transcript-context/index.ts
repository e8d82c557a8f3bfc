import { define } from '../../context/place.js';
import { TranscriptContext } from './transcript-context.js';

define('transcript-context', TranscriptContext);

export { TranscriptContext };

declare global {
  interface HTMLElementTagNameMap {
    'transcript-context': TranscriptContext;
  }
}
