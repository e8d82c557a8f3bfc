import { relativePath } from '../text/paths.js';
import { sumLines, type LineCounts } from './changed-files.js';
import type { NetChange } from './net-change.js';

/** One line of a tree of changed files: a file, or a folder with the sums of all that is in it. */
export interface TreeLine extends LineCounts {
  /** Its whole path, as it is shown. */
  readonly key: string;
  /** A folder that holds only a folder shares its line, as in `src/app`. */
  readonly name: string;
  readonly depth: number;
  readonly file?: NetChange;
}

interface Folder {
  readonly folders: Map<string, Folder>;
  readonly files: [name: string, file: NetChange][];
  lines: LineCounts;
}

const newFolder = (): Folder => ({ folders: new Map(), files: [], lines: { added: 0, removed: 0 } });

const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : Number(a > b));

/** A path of more folders than this keeps the rest in its name, so that no path can nest the tree without end. */
const DEEPEST = 40;

function plant(files: readonly NetChange[], cwd: string | undefined): Folder {
  const root = newFolder();
  for (const file of files) {
    const parts = relativePath(file.path, cwd).split(/[\\/]/);
    const name = parts.splice(Math.min(parts.length - 1, DEEPEST)).join('/');
    let folder = root;
    for (const part of parts) {
      const inner = folder.folders.get(part) ?? newFolder();
      folder.folders.set(part, inner);
      inner.lines = sumLines([inner.lines, file]);
      folder = inner;
    }
    folder.files.push([name, file]);
  }
  return root;
}

function joined([name, folder]: [string, Folder]): [string, Folder] {
  const [only] = folder.folders;
  return only && folder.folders.size === 1 && folder.files.length === 0
    ? joined([`${name}/${only[0]}`, only[1]])
    : [name, folder];
}

function* linesIn(
  folder: Folder,
  prefix: string,
  depth: number,
  isOpen: (key: string) => boolean,
): Generator<TreeLine> {
  for (const [name, inner] of [...folder.folders].sort(byName).map(joined)) {
    const key = `${prefix}${name}/`;
    yield { key, name: name || '/', depth, ...inner.lines };
    if (isOpen(key)) yield* linesIn(inner, key, depth + 1, isOpen);
  }
  for (const [name, file] of folder.files.sort(byName)) {
    yield { key: prefix + name, name, depth, added: file.added, removed: file.removed, file };
  }
}

/** Folders first, each level by name. What is in a closed folder is left out. */
export const fileTree = (
  files: readonly NetChange[],
  cwd: string | undefined,
  isOpen: (key: string) => boolean,
): TreeLine[] => [...linesIn(plant(files, cwd), '', 0, isOpen)];
