/** The entry `tool-blocks/transcript`: all that needs no DOM. */
import './export/preload-on-server.js';

export {
  describeSuggestions,
  toControlResponse,
  toPermissionResult,
  type ControlResponse,
  type PermissionResult,
} from './formats/claude-code/approvals.js';
export { toMarkdown, type MarkdownOptions } from './export/to-markdown.js';
export { toElicitationForm, toElicitationResult, type ElicitationResult } from './formats/elicitation.js';
export type { Folder, LogFile, LogIdentity, Logs } from './formats/logs.js';
export type { Source } from './formats/reading/chunks.js';
export { registerFormat, type Format, type FormatName, type FormatReader } from './formats/registry.js';
export { registerLanguage, type Strings } from './language/languages.js';
export type { Phrase, Wording } from './language/wording.js';
export type * from './model/action.js';
export type { Verdict } from './model/approvals.js';
export type { CallFields, ResultFields } from './model/call-ledger.js';
export type { Form, FormChoice, FormField, FormValue, FormValues } from './model/form.js';
export type * from './model/items.js';
export type { Author } from './model/nesting.js';
export type { SavedTranscript } from './model/saving.js';
export type { PromptOptions, TextFields, TranscriptWriter } from './model/writer.js';
export { changedFiles, type ChangedFile } from './queries/changed-files.js';
export type { Run } from './queries/digest.js';
export { runOutline, type OutlineTurn } from './queries/outline.js';
export { currentPlan, type CurrentStep } from './queries/plan.js';
export { runTimeline, type Bar, type Timeline } from './queries/timeline.js';
export {
  contextUse,
  totalUsage,
  type ContextUse,
  type TimedUsage,
  type ToolUsage,
  type TotalUsage,
  type TurnUsage,
} from './queries/usage.js';
export { redact, type RedactOptions, type Redaction } from './queries/redaction/redact.js';
export type { FoundSecret } from './queries/redaction/secrets.js';
export { summarize } from './queries/summary.js';
export type { Fold } from './queries/view.js';
export type { Hunk } from './text/hunks.js';
export { Transcript, type ReadOptions, type TranscriptOptions } from './transcript/transcript.js';
