import '../../elements/computer-group/index.js';
import '../../elements/context-group/index.js';
import '../../elements/diff-summary/index.js';
import '../../elements/edit-group/index.js';
import '../../elements/subagent-activity/index.js';
import '../../elements/thinking-row/index.js';
import '../../elements/tool-approval/index.js';
import '../../elements/tool-call/index.js';
import '../../elements/tool-group/index.js';
import '../../elements/tool-result/index.js';
import '../../elements/transcript-message/index.js';
import '../../elements/turn-actions/index.js';
import '../../elements/turn-summary/index.js';
import '../../elements/turn-work/index.js';
import '../../dom/events.js';
import { define } from '../../context/place.js';
import { TranscriptFeed } from './transcript-feed.js';

define('transcript-feed', TranscriptFeed);

export { TranscriptFeed };

declare global {
  interface HTMLElementTagNameMap {
    'transcript-feed': TranscriptFeed;
  }
}
