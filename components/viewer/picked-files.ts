/** The ways in which files reach the page. */
import { chunksOf } from '../formats/reading/chunks.js';
import type { Bytes } from '../sessions/log-bytes.js';
import { worded, WordedError } from '../language/wording.js';
import type { Files } from '../sessions/log-files.js';
import type { Sample } from './samples.js';
import { textAt } from './text-at.js';

export interface PickedFile {
  readonly file: File;
  /** From the folder that was picked, or else just its name. */
  readonly path: string;
}

/** The files that were picked or dropped, as the folder that they came from. */
export class PickedFolder implements Files {
  readonly #files = new Map<string, File>();
  /** All that lies under each folder, so that listing one does not go through the others. */
  readonly #under = new Map<string, string[]>();

  constructor(files: readonly PickedFile[]) {
    for (const { file, path: given } of files) {
      let path = given;
      // Files that are dropped from several folders may have one name.
      for (let copy = 2; this.#files.has(path); copy++) path = given.replace(/(?=\.[^/]*$)|$/, ` (${copy})`);
      this.#files.set(path, file);
      for (const { index } of path.matchAll(/^|(?<=\/)/g)) {
        const folder = path.slice(0, index);
        if (!this.#under.get(folder)?.push(path)) this.#under.set(folder, [path]);
      }
    }
  }

  list(folder: string, deep: boolean): Promise<string[]> {
    const paths = this.#under.get(folder) ?? [];
    return Promise.resolve(paths.filter((path) => deep || !path.includes('/', folder.length)));
  }

  stat(path: string): ReturnType<Files['stat']> {
    const file = this.#files.get(path);
    return Promise.resolve(file && { size: file.size, modifiedAt: file.lastModified });
  }

  async *bytes(path: string): Bytes {
    try {
      yield* chunksOf(this.#files.get(path)!) as Bytes;
    } catch (error) {
      throw new WordedError(worded('problemFileChanged'), { cause: error });
    }
  }
}

const picked = (file: File): PickedFile => ({ file, path: file.webkitRelativePath || file.name });

export function takeFiles(input: HTMLInputElement): PickedFile[] {
  const files = [...(input.files ?? [])].map(picked);
  // Choosing the same file again, after it grew, would otherwise be no change.
  input.value = '';
  return files;
}

async function filesIn(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return (await Promise.all(entries.map(filesIn))).flat();
    entries.push(...batch);
  }
}

export async function droppedFiles({ items }: DataTransfer): Promise<PickedFile[]> {
  const dropped = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : Promise.resolve(file ? [picked(file)] : []);
  });
  return (await Promise.all(dropped)).flat();
}

export const sampleFiles = ({ paths }: Sample): Promise<PickedFile[]> =>
  Promise.all(
    paths.map(async (path) => ({
      file: new File([await textAt(`recordings/${path}`)], path.replace(/.*\//, '')),
      path,
    })),
  );
