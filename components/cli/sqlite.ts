/** Reads another program's SQLite database, and writes nothing beside it. */
import { copyFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Query } from '../formats/opencode/store.js';
import type { Fields } from '../text/narrow.js';

/** The part of `node:sqlite` that is used. The types of Node 20 lack it. */
interface Database {
  prepare(sql: string): { all(...values: string[]): Fields[] };
  exec(sql: string): void;
  close(): void;
}
type Sqlite = { DatabaseSync: new (path: string, options: { readOnly: boolean }) => Database };

const sqlite = (): Sqlite | undefined => process.getBuiltinModule('node:sqlite') as Sqlite | undefined;

export const hasSqlite = (): boolean => sqlite() !== undefined;

const SQLITE_CANTOPEN = 14;

function readAt<Value>(location: string, read: (query: Query) => Value): Value {
  const { DatabaseSync } = sqlite() ?? {};
  if (!DatabaseSync) throw new Error('This Node has no node:sqlite.');
  const database = new DatabaseSync(location, { readOnly: true });
  try {
    database.exec('PRAGMA busy_timeout = 1000; BEGIN');
    return read((sql, ...values) => database.prepare(sql).all(...values));
  } finally {
    database.close();
  }
}

export function readDatabase<Value>(path: string, read: (query: Query) => Value): Value {
  const hasLog = Boolean(statSync(`${path}-wal`, { throwIfNoEntry: false })?.size);
  try {
    // Even a read-only connection would create the -wal and -shm files, and note its place in the second.
    return readAt(`${pathToFileURL(path).href}?${hasLog ? 'readonly_shm' : 'immutable'}=1`, read);
  } catch (error) {
    if (((error as { errcode?: number }).errcode ?? 0) % 256 !== SQLITE_CANTOPEN) throw error;
  }
  // The -shm file is missing, or this Node takes no address for a path.
  const folder = mkdtempSync(join(tmpdir(), 'tool-blocks-'));
  try {
    for (const ending of hasLog ? ['', '-wal'] : ['']) copyFileSync(path + ending, join(folder, `db${ending}`));
    return readAt(join(folder, 'db'), read);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
