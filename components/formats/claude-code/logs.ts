import { asText, asTime } from '../../text/narrow.js';
import { ANY_ID, filesBeside, type Logs } from '../logs.js';

const AGENT_FILE = /^agent-.*\.jsonl$/;
const UUID = /^[\da-f-]{36}$/;
/** A resumed log may repeat records under new ids, and keep only those that the API gave. */
const API_ID = /^(?:msg|toolu)_[A-Za-z\d]{22,}$/;
const SUMMARY_LEAF = /"summary".*"leafUuid": ?("[^"]+")/g;

export const logs: Logs = {
  homes: (env, home) => [
    { path: `${env.CLAUDE_CONFIG_DIR || `${home}/.claude`}/projects`, names: /\.jsonl$/, depth: 6 },
  ],
  // A summary counts only with the record that it names.
  titleMarks: (text) => [
    '"customTitle"',
    '"aiTitle"',
    ...Array.from(text.matchAll(SUMMARY_LEAF), ([, leaf = '']) => leaf),
  ],
  identify(record) {
    // A subagent's records bear their parent's `sessionId`, and only messages say whose they are.
    const sessionId = asText(record.sessionId);
    const agentId = record.isSidechain === false ? undefined : asText(record.agentId);
    if (sessionId === undefined || !('uuid' in record || 'message' in record)) return undefined;
    const startedAt = asTime(record.timestamp);
    return agentId === undefined
      ? { sessionId, startedAt }
      : { sessionId: agentId, isSubagent: true, parentId: sessionId, startedAt };
  },
  nearby: (folder, log, id) => filesBeside(folder, log, id, AGENT_FILE),
  // A resumed log starts with records of the session before, so its own folder is taken on trust.
  filed: (folder, log) => folder.files(`${log.folder}${log.stem}/`, AGENT_FILE, true),
  noteOn: (path) => (path.endsWith('.meta.json') ? path.replace(/meta\.json$/, 'jsonl') : undefined),
  ties: {
    sessionId: ANY_ID,
    session_id: ANY_ID,
    agentId: ANY_ID,
    agent_id: ANY_ID,
    uuid: UUID,
    parentUuid: UUID,
    leafUuid: UUID,
    logicalParentUuid: UUID,
    id: API_ID,
    tool_use_id: API_ID,
  },
};
