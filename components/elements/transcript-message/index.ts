import '../../payloads/index.js';
import '../../controllers/events.js';
import { define } from '../../context/define.js';
import { TranscriptMessage } from './transcript-message.js';

define('transcript-message', TranscriptMessage);

export { TranscriptMessage };

declare global {
  interface HTMLElementTagNameMap {
    'transcript-message': TranscriptMessage;
  }
}
