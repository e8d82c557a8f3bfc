/** Keeps a `LogTree` up to date from the system's notices. Node's own recursive watch opens every file on Linux. */
import { existsSync, watch, type FSWatcher } from 'node:fs';
import { dirname } from 'node:path';
import { isGone, type LogTree, type Root, type TreeFile } from './log-tree.js';

/** An agent writes many lines at once. */
const GATHER_MS = 50;
/** Only where the system has run out of watches. */
const POLL_MS = 5000;

export class TreeWatch {
  readonly #tree: LogTree;
  readonly #tell: (files: readonly TreeFile[]) => void;
  readonly #watchers = new Map<Root, Map<string, FSWatcher>>();
  readonly #pending = new Map<string, Root>();
  #timer?: NodeJS.Timeout;
  #poll?: NodeJS.Timeout;

  constructor(tree: LogTree, tell: (files: readonly TreeFile[]) => void) {
    this.#tree = tree;
    this.#tell = tell;
    for (const root of tree.roots) this.#refresh(root, root.path);
  }

  /** Takes in what has been noticed, without waiting for more. With `all`, it looks at everything again. */
  flush(all = false): void {
    if (all) for (const root of this.#tree.roots) this.#pending.set(root.path, root);
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const pending = [...this.#pending];
    this.#pending.clear();
    const files = pending.flatMap(([path, root]) => this.#refresh(root, path));
    if (files.length) this.#tell(files);
  }

  close(): void {
    clearTimeout(this.#timer);
    clearInterval(this.#poll);
    for (const watchers of this.#watchers.values()) for (const watcher of watchers.values()) watcher.close();
  }

  #note(root: Root, path: string): void {
    this.#pending.set(path, root);
    this.#timer ??= setTimeout(() => this.flush(), GATHER_MS);
  }

  #refresh(root: Root, path: string): TreeFile[] {
    // SQLite writes to a log beside the database, which itself stays as it was.
    const database = path.endsWith('-wal') && this.#tree.files.get(path.slice(0, -4));
    if (database) return [database];
    const watchers = this.#watchers.get(root) ?? new Map<string, FSWatcher>();
    this.#watchers.set(root, watchers);
    // A folder of the same name may be a new one. The old watchers go last, so that no notice falls between.
    const isStale = (folder: string): boolean => path === root.path || `${folder}/`.startsWith(`${path}/`);
    const stale = path === root.path || watchers.has(path) ? [...watchers].filter(([folder]) => isStale(folder)) : [];
    for (const [folder] of stale) watchers.delete(folder);
    const add = (folder: string, onName: (name: string | null) => void): void => {
      try {
        watchers.set(
          folder,
          watch(folder, (_, name) => onName(name)).on('error', () => this.#note(root, root.path)),
        );
      } catch (error) {
        const isUnreadable = isGone(error) || (error as NodeJS.ErrnoException).code === 'EACCES';
        if (!isUnreadable) this.#poll ??= setInterval(() => this.flush(true), POLL_MS);
      }
    };
    if (path === root.path) this.#watchAbove(root, add);
    const files = this.#tree.refresh(root, path, (folder) =>
      add(folder, (name) => this.#note(root, name ? `${folder}/${name}` : folder)),
    );
    for (const [, watcher] of stale) watcher.close();
    return files;
  }

  /** The root may be made, removed or replaced later, which only the nearest folder above it sees. */
  #watchAbove(root: Root, add: (folder: string, onName: (name: string | null) => void) => void): void {
    let above = dirname(root.path);
    while (!existsSync(above) && above !== dirname(above)) above = dirname(above);
    const [next] = root.path.slice(above.length).split('/').filter(Boolean);
    add(above, (name) => {
      if (name === `${next}-wal`) this.#note(root, `${root.path}-wal`);
      else if (!name || name === next || above.endsWith(`/${name}`)) this.#note(root, root.path);
    });
  }
}
