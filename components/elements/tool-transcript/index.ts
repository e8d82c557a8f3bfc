import '../../controllers/events.js';
import { define } from '../../context/define.js';
import { ToolTranscript } from './tool-transcript.js';

define('tool-transcript', ToolTranscript);

export { ToolTranscript };

declare global {
  interface HTMLElementTagNameMap {
    'tool-transcript': ToolTranscript;
  }
}
