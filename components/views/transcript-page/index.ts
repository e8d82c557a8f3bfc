import '../../elements/tool-transcript/index.js';
import '../transcript-changes/index.js';
import '../transcript-feed/index.js';
import '../transcript-header/index.js';
import '../transcript-outline/index.js';
import '../transcript-plan/index.js';
import '../transcript-timeline/index.js';
import '../transcript-toolbar/index.js';
import '../transcript-usage/index.js';
import { define } from '../../context/place.js';
import { TranscriptPage } from './transcript-page.js';

define('transcript-page', TranscriptPage);

export { TranscriptPage };

declare global {
  interface HTMLElementTagNameMap {
    'transcript-page': TranscriptPage;
  }
}
