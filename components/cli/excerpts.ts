/** A very long log is searched by excerpts, since its whole transcript would take three times its size in memory. */
import type { Bytes } from '../sessions/log-bytes.js';
import type { Files } from '../sessions/log-files.js';
import { cannotBeSifted } from '../sessions/sieve.js';
import type { LogTree } from './log-tree.js';

const LONGEST_READ_WHOLE = 40 * 2 ** 20;
const BLOCK_BYTES = 2 ** 18;

/** Each ends at the end of a line, or of the file. */
async function* blocksOf(bytes: Bytes): AsyncGenerator<Buffer, void, void> {
  let held: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    const end = (size += chunk.length) < BLOCK_BYTES ? 0 : chunk.lastIndexOf(0x0a) + 1;
    if (end === 0) held.push(chunk);
    else {
      yield Buffer.concat([...held, chunk.subarray(0, end)]);
      [held, size] = [[chunk.subarray(end)], 0];
    }
  }
  yield Buffer.concat(held);
}

/** The opening, and each block that passes with those on either side, which hold its calls and their results. */
async function* excerptsOf(bytes: Bytes, sieve: (piece: string) => boolean): Bytes {
  let skipped: Buffer | undefined;
  let passesAll: boolean | undefined;
  let isNextWanted = true;
  for await (const block of blocksOf(bytes)) {
    const piece = block.toString('latin1');
    const passes = (passesAll ??= cannotBeSifted(piece)) || sieve(piece);
    if (passes && skipped) yield skipped;
    skipped = passes || isNextWanted ? undefined : block;
    if (!skipped) yield block;
    isNextWanted = passes;
  }
}

export const excerpted = (tree: LogTree, sieve: (piece: string) => boolean): Files => ({
  list: (folder, deep) => tree.list(folder, deep),
  stat: (path) => tree.stat(path),
  bytes(path) {
    const isLong = path.endsWith('.jsonl') && (tree.files.get(path)?.size ?? 0) > LONGEST_READ_WHOLE;
    return isLong ? excerptsOf(tree.bytes(path), sieve) : tree.bytes(path);
  },
});
