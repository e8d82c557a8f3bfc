/** Tells from the start of a log file which session it is, so that a session's files can be read together. */
import { actionOf } from '../actions/derive.js';
import { Model } from '../model/model.js';
import { asFields, asNumber, asText, isFields, parseJson, withoutGaps, type Fields } from '../text/narrow.js';
import { PartialJson } from '../text/partial-json.js';
import { Detection } from './detection.js';

export interface LogIdentity {
  readonly format: 'claude-code' | 'codex' | 'opencode' | 'gemini';
  readonly sessionId: string;
  readonly isSubagent: boolean;
  /** The session that started this one. A Gemini subagent's log does not say; its parent's log names it instead. */
  readonly parentId?: string;
  /** Epoch milliseconds. */
  readonly startedAt?: number;
}

const timeOf = (value: unknown): number | undefined =>
  asNumber(value) ?? (Date.parse(asText(value) ?? '') || undefined);

function valueStartingIn(text: string): unknown {
  const json = new PartialJson();
  json.push(text.slice(text.indexOf('{')));
  return json.value;
}

/** The records in text that may be cut off anywhere, whether it has one to a line or one spread over many. */
function* recordsIn(head: string): Generator<Fields, void, void> {
  if (/^[^{]*\{\s*\n/.test(head)) return yield asFields(valueStartingIn(head));
  for (const [line] of head.matchAll(/\{[^\n]*/g)) {
    const record = parseJson(line) ?? valueStartingIn(line);
    if (isFields(record)) yield record;
  }
}

function identityIn(record: Fields): (Omit<LogIdentity, 'sessionId'> & { sessionId: unknown }) | undefined {
  if (record.type === 'session_meta') {
    const { id, parent_thread_id, source, timestamp } = asFields(record.payload);
    const { subagent } = asFields(source);
    const parentId = asText(parent_thread_id ?? asFields(asFields(subagent).thread_spawn).parent_thread_id);
    const isSubagent = (parentId ?? subagent) !== undefined;
    return { format: 'codex', sessionId: id, isSubagent, parentId, startedAt: timeOf(timestamp ?? record.timestamp) };
  }
  if ('projectHash' in record) {
    const { sessionId, kind, startTime } = record;
    return { format: 'gemini', sessionId, isSubagent: kind === 'subagent', startedAt: timeOf(startTime) };
  }
  if (isFields(record.info) && 'messages' in record) {
    const { id, parentID, time } = record.info;
    const parentId = asText(parentID);
    const startedAt = timeOf(asFields(time).created);
    return { format: 'opencode', sessionId: id, isSubagent: parentId !== undefined, parentId, startedAt };
  }
  // Claude Code's subagents bear their parent's `sessionId`, and only messages say whose they are.
  const sessionId = asText(record.sessionId);
  const agentId = record.isSidechain === false ? undefined : asText(record.agentId);
  if (sessionId === undefined || !('uuid' in record || 'message' in record)) return undefined;
  const startedAt = timeOf(record.timestamp);
  return agentId === undefined
    ? { format: 'claude-code', sessionId, isSubagent: false, startedAt }
    : { format: 'claude-code', sessionId: agentId, isSubagent: true, parentId: sessionId, startedAt };
}

/** `head` is a saved log, or its start. A live stream has no other files, and gives nothing. */
export function identifyLog(head: string): LogIdentity | undefined {
  for (const record of recordsIn(head)) {
    const identity = identityIn(record);
    const sessionId = asText(identity?.sessionId);
    if (identity && sessionId) return withoutGaps({ ...identity, sessionId });
  }
  return undefined;
}

/** The user's first words in `head`, for a log of any format whose reader has been imported. */
export function firstPromptIn(head: string): string | undefined {
  const model = new Model(actionOf);
  const detection = new Detection(model);
  let seen = 0;
  for (const record of recordsIn(head)) {
    detection.read(record);
    for (const item of model.store.items.slice(seen))
      if (item.kind === 'message' && item.from === 'user') return item.text;
    seen = model.store.items.length;
  }
  return undefined;
}

export interface Log {
  readonly identity: LogIdentity | undefined;
  /** All of the log. It is asked for only to find a subagent that does not name its parent. */
  text(): Promise<string>;
}

/** Those of the `candidates` that hold the work of a log's subagents, or of theirs. Parents come before their children. */
export async function subagentLogsOf<Candidate extends Log>(
  log: Log,
  candidates: readonly Candidate[],
): Promise<Candidate[]> {
  const found = new Set<Candidate>();
  const parents = [log];
  for (const parent of parents) {
    const { format, sessionId } = parent.identity ?? {};
    let text: string | undefined;
    for (const candidate of candidates) {
      const child = candidate.identity;
      if (!child?.isSubagent || child.format !== format || found.has(candidate)) continue;
      if (child.sessionId === sessionId || child.sessionId === log.identity?.sessionId) continue;
      const isOwn =
        format === 'gemini'
          ? (text ??= await parent.text()).includes(`"${child.sessionId}"`)
          : child.parentId === sessionId;
      if (!isOwn) continue;
      found.add(candidate);
      parents.push(candidate);
    }
  }
  return [...found];
}
