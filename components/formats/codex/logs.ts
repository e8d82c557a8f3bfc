import { asFields, asText, asTime, asWords, parseJson } from '../../text/narrow.js';
import { ANY_ID, filesBeside, isFiledUnder, type Logs } from '../logs.js';

const DAY_FOLDER = /(?<=^|\/)\d{4}\/\d\d\/\d\d\/$/;
const API_ID = /^(?:msg|call)_[A-Za-z\d]{22,}$/;
/** A rollout keeps its name when it is archived. */
const SHELF = /\/(?:sessions(?:\/\d+){0,3}|archived_sessions(?:\/\d+){0,3})\/(?=rollout-[^/]*$)/;

export const logs: Logs = {
  homes: (env, home) =>
    ['sessions', 'archived_sessions'].map((name) => ({
      path: `${env.CODEX_HOME || `${home}/.codex`}/${name}`,
      names: /\.jsonl$/,
      depth: 5,
    })),
  lastingPath: (path) => path.replace(SHELF, '/sessions/'),
  sidecar: {
    pathOf: ({ path }) => (SHELF.test(path) ? `${path.slice(0, path.search(SHELF))}/session_index.jsonl` : undefined),
    // A thread that is renamed gets another line.
    parse(text) {
      const titles = new Map<unknown, string | undefined>();
      for (const line of text.split('\n')) {
        const { id, thread_name } = asFields(parseJson(line));
        titles.set(id, asWords(thread_name) ?? titles.get(id));
      }
      return (sessionId) => ({ title: titles.get(sessionId) });
    },
  },
  identify(record) {
    if (record.type !== 'session_meta') return undefined;
    const { id, parent_thread_id, source, timestamp } = asFields(record.payload);
    const { subagent } = asFields(source);
    const parentId = asText(parent_thread_id ?? asFields(asFields(subagent).thread_spawn).parent_thread_id);
    const isSubagent = (parentId ?? subagent) !== undefined;
    return { sessionId: asText(id), isSubagent, parentId, startedAt: asTime(timestamp ?? record.timestamp) };
  },
  // Each thread is filed under the day on which it started, which for a subagent may be a later one.
  async nearby(folder, log, id) {
    const root = log.folder.replace(DAY_FOLDER, '');
    const rollouts = root === log.folder ? [] : await folder.files(root, /^rollout-.*\.jsonl$/, true);
    return [...(await filesBeside(folder, log, id)), ...rollouts.filter((path) => path > log.folder)];
  },
  owns: isFiledUnder,
  ties: {
    thread_id: ANY_ID,
    threadId: ANY_ID,
    parent_thread_id: ANY_ID,
    forked_from_id: ANY_ID,
    id: API_ID,
    call_id: API_ID,
    tool_call_id: API_ID,
  },
};
