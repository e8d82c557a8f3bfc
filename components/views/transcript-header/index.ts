import { define } from '../../context/place.js';
import { TranscriptHeader } from './transcript-header.js';

define('transcript-header', TranscriptHeader);

export { TranscriptHeader };

declare global {
  interface HTMLElementTagNameMap {
    'transcript-header': TranscriptHeader;
  }
}
