/** The files under some folders that may be logs. Links below those folders are not followed. */
import { createHash } from 'node:crypto';
import { closeSync, constants, fstatSync, lstatSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { LogHome } from '../formats/logs.js';
import { unpackedName, type Bytes } from '../sessions/log-bytes.js';
import { everyLogs, type Files } from '../sessions/log-files.js';
import { reasonOf } from './disk.js';

export interface Root extends LogHome {
  /** The format whose home it is. Nothing, for a folder that the user named. */
  readonly agent: string | undefined;
}

export interface TreeFile {
  readonly path: string;
  /** It stays the same when the file is compressed or archived. */
  readonly key: string;
  readonly root: Root;
  readonly size: number;
  readonly modifiedAt: number;
  readonly inode: number;
}

const NEVER_LOGS = new Set(['node_modules', '.git']);
/** A string of this size is short-lived memory, which is the cheapest. */
export const PIECE_BYTES = 2 ** 16;
const SLICE_MS = 20;

export const keyFor = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 20);

/** A file may vanish at any time, and that is no problem. */
export const isGone = (error: unknown): boolean =>
  /^ENO(?:ENT|TDIR)$/.test((error as NodeJS.ErrnoException).code ?? '');

let pausedAt = 0;

/** Synchronous reads are several times as quick on small files, so long work calls this to let requests through. */
export async function breathe(): Promise<void> {
  if (performance.now() - pausedAt < SLICE_MS) return;
  await setImmediate();
  pausedAt = performance.now();
}

/** The file may have become a pipe since it was listed, and opening one would wait for a writer. */
export function openFile(path: string): number {
  const descriptor = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  if (fstatSync(descriptor).isFile()) return descriptor;
  closeSync(descriptor);
  throw new Error('not a regular file');
}

export function readRange(path: string, start: number, length: number): Buffer {
  const descriptor = openFile(path);
  try {
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(descriptor, buffer, 0, length, start));
  } finally {
    closeSync(descriptor);
  }
}

export class LogTree implements Files {
  readonly roots: readonly Root[];
  readonly files = new Map<string, TreeFile>();
  /** Why each folder or file could not be read. */
  readonly problems = new Map<string, string>();
  /** Each folder that has had a file under it. A search asks for each hit's folder of subagents, and most have none. */
  readonly #folders = new Set(['']);
  readonly #lasting = everyLogs().flatMap(({ lastingPath }) => lastingPath ?? []);

  constructor(roots: readonly Root[]) {
    this.roots = roots;
  }

  /** One file for each key, newest first. While a log is being compressed, the plain file counts. */
  newestFirst(): TreeFile[] {
    const sorted = [...this.files.values()].sort((a, b) => b.modifiedAt - a.modifiedAt || (a.path < b.path ? 1 : -1));
    const byKey = new Map<string, TreeFile>();
    for (const file of sorted) {
      const kept = byKey.get(file.key);
      if (!kept || unpackedName(kept.path) === file.path) byKey.set(file.key, file);
    }
    return sorted.filter((file) => byKey.get(file.key) === file);
  }

  scan(): void {
    for (const root of this.roots) this.refresh(root, root.path);
  }

  /** Looks again at a file or a folder. Gives the files that came, changed or went. `enter` is told of a folder before it is listed. */
  refresh(root: Root, path: string, enter?: (folder: string) => void): TreeFile[] {
    const isAffected = (each: string): boolean => each === path || each.startsWith(`${path}/`);
    const known = this.files.get(path);
    const before = new Map(known ? [[path, known]] : [...this.files].filter(([each]) => isAffected(each)));
    const found: TreeFile[] = [];
    this.#visit(root, path, found, enter);
    const changed = found.filter((file) => {
      const { size, modifiedAt, inode } = before.get(file.path) ?? {};
      before.delete(file.path);
      this.files.set(file.path, file);
      this.#noteFoldersAbove(file.path);
      return size !== file.size || modifiedAt !== file.modifiedAt || inode !== file.inode;
    });
    const gone = [...before.values()].filter((file) => file.root === root);
    for (const file of gone) this.files.delete(file.path);
    for (const file of gone) this.problems.delete(file.path);
    return [...changed, ...gone];
  }

  report(path: string, error: unknown): void {
    if (!isGone(error)) this.problems.set(path, reasonOf(error));
  }

  list(folder: string, deep: boolean): Promise<string[]> {
    if (!this.#folders.has(folder)) return Promise.resolve([]);
    const paths = [...this.files.keys()].filter((path) => path.startsWith(folder));
    return Promise.resolve(deep ? paths : paths.filter((path) => !path.includes('/', folder.length)));
  }

  stat(path: string): ReturnType<Files['stat']> {
    return Promise.resolve(this.files.get(path));
  }

  async *bytes(path: string): Bytes {
    const descriptor = openFile(path);
    try {
      for (;;) {
        const buffer = Buffer.allocUnsafe(PIECE_BYTES);
        const length = readSync(descriptor, buffer);
        if (length === 0) return;
        yield buffer.subarray(0, length);
        await breathe();
      }
    } finally {
      closeSync(descriptor);
    }
  }

  #noteFoldersAbove(path: string): void {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    if (this.#folders.has(folder)) return;
    this.#folders.add(folder);
    this.#noteFoldersAbove(folder.slice(0, -1));
  }

  #visit(root: Root, path: string, found: TreeFile[], enter?: (folder: string) => void): void {
    const inside = path.slice(root.path.length + 1);
    try {
      const stats = inside ? lstatSync(path) : statSync(path);
      if (stats.isFile() && (!inside || root.names.test(unpackedName(inside)))) {
        const key =
          this.files.get(path)?.key ?? keyFor(this.#lasting.reduce((each, last) => last(each), unpackedName(path)));
        found.push({ path, key, root, size: stats.size, modifiedAt: stats.mtimeMs, inode: stats.ino });
      }
      const names = inside ? inside.split('/') : [];
      if (!stats.isDirectory() || names.length > root.depth || NEVER_LOGS.has(names.at(-1) ?? '')) return;
      enter?.(path);
      this.problems.delete(path);
      for (const entry of readdirSync(path, { withFileTypes: true })) {
        const mayCount = !entry.isFile() || root.names.test(unpackedName([...names, entry.name].join('/')));
        if (mayCount) this.#visit(root, `${path}/${entry.name}`, found, enter);
      }
    } catch (error) {
      if (isGone(error)) this.problems.delete(path);
      else this.problems.set(path, reasonOf(error));
    }
  }
}
