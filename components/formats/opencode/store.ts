/** The tables of opencode's SQLite store, as the exports that the reader takes. Only the command imports this. */
import { asFields, asNumber, asText, parseJson, wordsIn, type Fields } from '../../text/narrow.js';

/** Runs a statement, and gives its rows. */
export type Query = (sql: string, ...values: string[]) => Fields[];

export interface StoredSession {
  readonly sessionId: string;
  readonly title: string;
  readonly cwd: string | undefined;
  /** Epoch milliseconds. */
  readonly updatedAt: number;
  readonly isMidTurn: boolean;
}

const dataOf = ({ data }: Fields = {}): Fields => asFields(parseJson(wordsIn(data)));

/** Sessions that no other started. Only those that changed after `since` are asked whether their turn has ended. */
export function sessionsIn(query: Query, since: number): StoredSession[] {
  return query('SELECT id, title, directory, time_updated FROM session WHERE parent_id IS NULL').map((row) => {
    const [sessionId, updatedAt] = [String(row.id), asNumber(row.time_updated) ?? 0];
    const lastMessage = 'SELECT data FROM message WHERE session_id = ? ORDER BY time_created DESC, id DESC LIMIT 1';
    const [last] = updatedAt > since ? query(lastMessage, sessionId) : [];
    const { time, finish } = dataOf(last);
    const isMidTurn = last !== undefined && (!asFields(time).completed || finish === 'tool-calls');
    return { sessionId, title: wordsIn(row.title), cwd: asText(row.directory), updatedAt, isMidTurn };
  });
}

function messagesOf(query: Query, sessionID: string): Fields[] {
  const parts = new Map<unknown, Fields[]>();
  for (const row of query('SELECT id, message_id, data FROM part WHERE session_id = ? ORDER BY id', sessionID)) {
    const part = { ...dataOf(row), id: row.id, sessionID, messageID: row.message_id };
    parts.set(row.message_id, [...(parts.get(row.message_id) ?? []), part]);
  }
  const rows = query('SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id', sessionID);
  if (rows.length || query("SELECT 1 FROM sqlite_master WHERE name = 'session_message'").length === 0)
    return rows.map((row) => ({ info: { ...dataOf(row), id: row.id, sessionID }, parts: parts.get(row.id) ?? [] }));
  // A session of the newer API has whole messages, in a table of their own.
  return query('SELECT * FROM session_message WHERE session_id = ? ORDER BY time_created, id', sessionID)
    .sort((a, b) => (asNumber(a.seq) ?? 0) - (asNumber(b.seq) ?? 0))
    .map((row) => ({ ...dataOf(row), id: row.id, type: row.type }));
}

/** What `opencode export` would write of a session, and then of each of its subagents. */
export function exportsOf(query: Query, sessionId: string): Fields[] {
  const family = new Set([sessionId]);
  for (const id of family)
    for (const child of query('SELECT id FROM session WHERE parent_id = ? ORDER BY time_created', id))
      family.add(String(child.id));
  return [...family].flatMap((id) =>
    query('SELECT * FROM session WHERE id = ?', id).map((row) => ({
      info: {
        id,
        parentID: asText(row.parent_id),
        title: row.title,
        directory: row.directory,
        revert: parseJson(wordsIn(row.revert)),
        time: { created: row.time_created, updated: row.time_updated },
      },
      messages: messagesOf(query, id),
    })),
  );
}
