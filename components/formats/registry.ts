import { isAcp } from './acp/marks.js';
import { agUi } from './ag-ui/index.js';
import { isAgUi } from './ag-ui/marks.js';
import { aiSdk } from './ai-sdk/index.js';
import { isAiSdk } from './ai-sdk/marks.js';
import { messagesApi } from './anthropic/index.js';
import { isAnthropic } from './anthropic/marks.js';
import { claudeCode } from './claude-code/index.js';
import { isClaudeCode } from './claude-code/marks.js';
import { codePilot } from './codepilot/index.js';
import { isCodePilot } from './codepilot/marks.js';
import { isCodex } from './codex/marks.js';
import { isGemini } from './gemini/marks.js';
import { isLangGraph } from './langgraph/marks.js';
import { nanocode } from './nanocode/index.js';
import { isNanocode } from './nanocode/marks.js';
import { isOpenAi } from './openai/marks.js';
import { isOpencode } from './opencode/marks.js';
import type { Format, FormatReader, Marks } from './format.js';

export type { Format, FormatReader };

/** Every format that is known, whether or not its reader has been imported. The narrower marks come first. */
export const MARKS = {
  acp: isAcp,
  codex: isCodex,
  gemini: isGemini,
  opencode: isOpencode,
  langgraph: isLangGraph,
  openai: isOpenAi,
  codepilot: isCodePilot,
  nanocode: isNanocode,
  'claude-code': isClaudeCode,
  'ai-sdk': isAiSdk,
  'ag-ui': isAgUi,
  anthropic: isAnthropic,
} satisfies Record<string, Marks>;

export type FormatName = keyof typeof MARKS;

/** The readers at hand. Importing `tool-blocks/formats/<name>` adds one. */
export const readers = new Map<FormatName, Format>([
  ['ag-ui', agUi],
  ['ai-sdk', aiSdk],
  ['anthropic', messagesApi],
  ['claude-code', claudeCode],
  ['codepilot', codePilot],
  ['nanocode', nanocode],
]);

/** The app's own formats, the latest first. */
export const ownFormats: { readonly format: Format }[] = [];

/** Teaches every transcript one more format, which is tried first. Returns the function that undoes it. */
export function registerFormat(format: Format): () => void {
  const registration = { format };
  ownFormats.unshift(registration);
  return () => {
    if (ownFormats.includes(registration)) ownFormats.splice(ownFormats.indexOf(registration), 1);
  };
}
