import type { ResultFields } from '../../model/call-ledger.js';
import { textOf, toContent } from '../../model/content-blocks.js';
import { asFields, asList, asNumber, asText, type Fields } from '../../text/narrow.js';
import { toHunks } from '../../text/hunks.js';
import { reportIn } from '../../actions/delegate.js';
import type { Action } from '../../model/action.js';
import { resultOf } from '../anthropic/blocks.js';

const REFUSAL =
  /^(?:Error: )?(?:The user doesn't want to (?:proceed|take this action)|User rejected tool use|User chose to stay in plan mode|Permission (?:to use \S+.* has been|for this (?:action|tool use) (?:has been|was)) denied|Claude requested permissions to .*, but you haven't granted it)/;
const INTERRUPTION = /^(?:\[Request interrupted by user|Permission prompt was aborted|Interrupted by user)/;
const RECEIPT =
  /^(?:Async agent launched successfully[^]{0,400}?\nagentId: (\w+)|Command running in background with ID: (\w+))/;

export interface ClaudeResult extends ResultFields {
  /** The subagent that ran, or still runs. */
  readonly subagentId?: string;
  /** The id by which background work is reported later. */
  readonly taskId?: string;
}

function stoppedStatus(record: Fields, block: Fields, text: string): ResultFields['status'] {
  const meta = asList(record.tool_result_meta)
    .map(asFields)
    .find(({ id }) => id === block.tool_use_id);
  const kind = asText(meta?.non_execution_kind ?? record.toolDenialKind) ?? '';
  const { decision } = asFields(meta?.permission_decision ?? record.permissionDecision);
  if (/interrupt|cancel|abort/.test(kind) || INTERRUPTION.test(text)) return 'interrupted';
  return /permission|reject|den(y|ied)|block/.test(kind) || decision === 'reject' || REFUSAL.test(text)
    ? 'denied'
    : undefined;
}

/** `extra` is the record's `toolUseResult`, which holds better data than the text that the model was given. */
export function claudeResultOf(record: Fields, block: Fields, extra: Fields, kind?: Action['kind']): ClaudeResult {
  const plain = resultOf(block);
  const content = toContent(plain.content);
  const isText = typeof content === 'string';
  const start = (isText ? content : textOf(content.slice(0, 1))).slice(0, 600);
  if (plain.error)
    return {
      content,
      error: true,
      details: plain.details,
      status: extra.interrupted === true ? 'interrupted' : stoppedStatus(record, block, start),
    };
  const receipt = kind === 'delegate' || kind === 'shell' ? RECEIPT.exec(start) : null;
  const subagentId = asText(extra.agentId) ?? receipt?.[1];
  const taskId =
    asText(extra.backgroundTaskId) ??
    receipt?.[2] ??
    (extra.status === 'async_launched' || receipt ? (subagentId ?? '') : undefined);
  if (taskId !== undefined)
    return { content: /^.*?(?:\.(?=\s|$)|$)/m.exec(start)?.[0], status: 'background', subagentId, taskId };
  if ('totalToolUseCount' in extra && extra.content)
    return { content: extra.content, subagentId, durationMs: asNumber(extra.totalDurationMs) };
  if (kind === 'delegate' && isText) {
    const report = reportIn(content);
    return { ...report, subagentId: subagentId ?? report.subagentId };
  }
  if (!Object.keys(extra).length) return { content, details: plain.details };
  const file = asFields(extra.file);
  const size = asFields(file.dimensions);
  const isShell = typeof extra.stdout === 'string' && 'interrupted' in extra && isText;
  // The file keeps only the start of a huge output, and the text says where the rest went.
  const rest = isShell && extra.persistedOutputPath ? `\n…\n${/^.*/.exec(content)?.[0]}` : '';
  const seconds = asNumber(extra.durationSeconds);
  return {
    content: isShell ? String(extra.stdout) + rest : content,
    status: extra.interrupted === true ? 'interrupted' : undefined,
    durationMs: kind === 'web' ? (asNumber(extra.durationMs) ?? (seconds && Math.round(seconds * 1000))) : undefined,
    details: {
      stderr: isShell ? asText(extra.stderr) : undefined,
      patch: toHunks(extra.structuredPatch),
      created: extra.type === 'create',
      totalLines: asNumber(file.totalLines),
      width: asNumber(size.originalWidth),
      height: asNumber(size.originalHeight),
    },
  };
}
