/** Reads what has been added to a file since it was last read. */
import type { Stats } from 'node:fs';
import { open, stat, type FileHandle } from 'node:fs/promises';
import { unpacked, unpackedName, type Bytes } from '../../sessions/log-bytes.js';

const CHUNK_BYTES = 2 ** 19;
/** So much of the start and of the end of what was read is compared, to tell a file that grew from one that was rewritten. */
const MARK_BYTES = 256;

export interface Receiver {
  /** Bytes follow: those after the last that were given, or else all of the file again. */
  start(isFromStart: boolean): Promise<void>;
  take(bytes: Uint8Array): Promise<void>;
  /** So many more have been read from the disk. */
  count(size: number): void;
}

async function bytesAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

const isUnchanged = (a: Stats, b: Stats): boolean =>
  a.ino === b.ino && a.size === b.size && a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs;

export class FileTail {
  /** Why the file could not be read to its end. */
  failure?: unknown;
  #stats?: Stats | undefined;
  #offset = 0;
  #head: Buffer = Buffer.of();
  #end: Buffer = Buffer.of();

  get modifiedAt(): number {
    return this.#stats?.mtimeMs ?? 0;
  }

  /** A file that has gone is passed over, since it may come back under another name. */
  async read(path: string, receiver: Receiver): Promise<void> {
    const known = await stat(path).catch(() => undefined);
    if (!known?.isFile() || (this.#stats && isUnchanged(known, this.#stats))) return;
    let file: FileHandle | undefined;
    try {
      file = await open(path);
      const stats = await file.stat();
      const hasGrown = unpackedName(path) === path && (await this.#hasOnlyGrown(file, stats));
      this.#stats = stats;
      this.failure = undefined;
      if (!hasGrown) [this.#offset, this.#head, this.#end] = [0, Buffer.of(), Buffer.of()];
      await receiver.start(!hasGrown);
      for await (const bytes of unpacked(path, this.#upTo(stats.size, file, receiver))) await receiver.take(bytes);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return;
      this.#stats = known;
      this.failure = error;
    } finally {
      await file?.close();
    }
  }

  async #hasOnlyGrown(file: FileHandle, { ino, size }: Stats): Promise<boolean> {
    if (this.failure || ino !== this.#stats?.ino || size <= this.#offset) return false;
    const head = await bytesAt(file, 0, this.#head.length);
    const end = await bytesAt(file, this.#offset - this.#end.length, this.#end.length);
    return head.equals(this.#head) && end.equals(this.#end);
  }

  async *#upTo(size: number, file: FileHandle, receiver: Receiver): Bytes {
    while (this.#offset < size) {
      const bytes = await bytesAt(file, this.#offset, Math.min(CHUNK_BYTES, size - this.#offset));
      if (bytes.length === 0) return;
      this.#offset += bytes.length;
      this.#head = Buffer.concat([this.#head, bytes.subarray(0, MARK_BYTES - this.#head.length)]);
      this.#end = Buffer.concat([this.#end, bytes.subarray(-MARK_BYTES)]).subarray(-MARK_BYTES);
      receiver.count(bytes.length);
      yield bytes;
    }
  }
}
