export type { CallFields, ResultFields, Verdict } from './call-ledger.js';
export { describeSuggestions, toControlResponse, toPermissionResult } from './formats/claude-code/approvals.js';
export { registerFormat, type Format, type FormatReader } from './formats/index.js';
export type {
  Answers,
  Approval,
  Call,
  Change,
  ContentBlock,
  Decision,
  Item,
  Message,
  Problem,
  Result,
  Status,
} from './items.js';
export type { Source } from './reading/chunks.js';
export type { SavedTranscript } from './saving.js';
export { summarize } from './summary.js';
export { Transcript } from './transcript.js';
export type { TranscriptWriter } from './writer.js';
