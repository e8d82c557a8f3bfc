/** All that only an opened block, a payload, an approval or the toolbar needs. It is fetched as one piece. */
import '../language/detail-strings.js';
import './tool-copy/index.js';

export { renderAttachments, renderLoneResult } from '../renderers/details/draw-call.js';
export { revealCall } from '../search/reveal-call.js';
export { FileList } from './diff-summary/file-list.js';
export { focusStop } from './row-focus.js';
export { ApprovalView } from './tool-approval/approval-view.js';
export { renderDetail, renderRawSwitch } from './tool-call/call-body.js';
export { CodeView } from './tool-code/code-view.js';
export { DiffView } from './tool-diff/diff-view.js';
export { MediaView } from './tool-media/media-view.js';
export { TerminalView } from './tool-terminal/terminal-view.js';
export { offerTooltip } from './tooltip.js';
export { ToolbarView } from './transcript-toolbar/toolbar-view.js';
