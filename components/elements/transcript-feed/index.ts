import '../context-group/index.js';
import '../diff-summary/index.js';
import '../subagent-activity/index.js';
import '../thinking-row/index.js';
import '../tool-approval/index.js';
import '../tool-call/index.js';
import '../tool-group/index.js';
import '../tool-result/index.js';
import '../transcript-message/index.js';
import '../turn-summary/index.js';
import { define } from '../define.js';
import { TranscriptFeed } from './transcript-feed.js';

define('transcript-feed', TranscriptFeed);

export { TranscriptFeed };

declare global {
  interface HTMLElementTagNameMap {
    'transcript-feed': TranscriptFeed;
  }
}
