/** The sessions that opencode keeps in a database, and not in logs. */
import { existsSync } from 'node:fs';
import { exportsOf, sessionsIn } from '../formats/opencode/store.js';
import type { SessionChange, SessionSummary } from '../sessions/summary.js';
import type { Fields } from '../text/narrow.js';
import { QUIET_MS } from './log-index.js';
import { keyFor, type LogTree, type TreeFile } from './log-tree.js';
import { hasSqlite, readDatabase } from './sqlite.js';

export interface Stored {
  readonly sessionId: string;
  readonly isMidTurn: boolean;
  readonly summary: SessionSummary;
}

const DAY_MS = 24 * 3_600_000;

export const isStore = ({ path, root }: TreeFile): boolean => root.agent === 'opencode' || path.endsWith('.db');

export class StoredSessions {
  readonly #tree: LogTree;
  readonly #titleOf: (text: string) => string;
  /** The sessions of each store, as they were last read. */
  readonly #read = new Map<string, Stored[]>();
  /** The same, as they were last told of. A list in between must not swallow a change. */
  readonly #told = new Map<string, Stored[]>();

  constructor(tree: LogTree, titleOf: (text: string) => string) {
    this.#tree = tree;
    this.#titleOf = titleOf;
  }

  find(id: string): Stored | undefined {
    return [...this.#read.values()].flat().find(({ summary }) => summary.id === id);
  }

  /** A store that cannot be read just now keeps the sessions that it had. */
  read({ path }: TreeFile): Stored[] {
    try {
      const rows = hasSqlite() ? readDatabase(path, (query) => sessionsIn(query, Date.now() - DAY_MS)) : [];
      const stored = rows.map(({ sessionId, title, cwd, updatedAt, isMidTurn }) => ({
        sessionId,
        isMidTurn,
        summary: {
          id: keyFor(`${path} ${sessionId}`),
          agent: 'opencode',
          title: this.#titleOf(title),
          cwd,
          updatedAt: new Date(updatedAt).toISOString(),
          path,
          isWorking: isMidTurn && Date.now() - updatedAt < QUIET_MS,
        },
      }));
      this.#read.set(path, stored);
      this.#tree.problems.delete(path);
    } catch (error) {
      if (existsSync(path)) this.#tree.report(path, error);
      else this.#read.delete(path);
    }
    return this.#read.get(path) ?? [];
  }

  eventsOf({ sessionId, summary: { path } }: Stored): Fields[] | undefined {
    try {
      return readDatabase(path, (query) => exportsOf(query, sessionId));
    } catch (error) {
      this.#tree.report(path, error);
      return undefined;
    }
  }

  /** Since the last call. A session's row does not change with each of its parts, so one in mid-turn always counts. */
  changesIn(store: TreeFile): SessionChange[] {
    const before = new Map(this.#told.get(store.path)?.map((each) => [each.summary.id, JSON.stringify(each)]));
    const now = this.read(store);
    this.#told.set(store.path, now);
    const changed = now.filter((each) => each.isMidTurn || before.get(each.summary.id) !== JSON.stringify(each));
    for (const { summary } of now) before.delete(summary.id);
    return [
      ...changed.map(({ summary }) => ({ id: summary.id, session: summary })),
      ...Array.from(before.keys(), (id) => ({ id, session: undefined })),
    ];
  }
}
