export { ContextGroup } from './elements/context-group/index.js';
export { DiffSummary } from './elements/diff-summary/index.js';
export { SubagentActivity } from './elements/subagent-activity/index.js';
export { ThinkingRow } from './elements/thinking-row/index.js';
export { ToolApproval } from './elements/tool-approval/index.js';
export { ToolCall } from './elements/tool-call/index.js';
export { ToolCode } from './elements/tool-code/index.js';
export { ToolDiff } from './elements/tool-diff/index.js';
export { ToolGroup } from './elements/tool-group/index.js';
export { ToolMarkdown } from './elements/tool-markdown/index.js';
export { ToolResult } from './elements/tool-result/index.js';
export { ToolStatus } from './elements/tool-status/index.js';
export { ToolTerminal } from './elements/tool-terminal/index.js';
export { ToolTranscript } from './elements/tool-transcript/index.js';
export { TranscriptFeed } from './elements/transcript-feed/index.js';
export { TranscriptMessage } from './elements/transcript-message/index.js';
export { TranscriptToolbar } from './elements/transcript-toolbar/index.js';
export { TurnSummary } from './elements/turn-summary/index.js';

export type { BlockToggleEvent, ViewChangeEvent } from './elements/events.js';
export type { DecisionEvent } from './elements/tool-approval/decision-event.js';
export { toHTML } from './html/index.js';
export { registerLanguage, type Strings } from './language/languages.js';
export { registerToolRenderer } from './renderers/registry.js';
export type { RenderedCall, ToolRenderer } from './renderers/renderer.js';
export * from './transcript/index.js';
/** For renderers on pages that have no build step, and so no Lit of their own. */
export { html } from 'lit';
