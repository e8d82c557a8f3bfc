/** What is known of each file in a `LogTree`. It reads as little of a file as will do, and again only when that changes. */
import { closeSync, readSync, statSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import type { Sidecar } from '../formats/logs.js';
import { unpacked, unpackedName } from '../sessions/log-bytes.js';
import { endsMidTurn, gistOf, type Gist, type LogEnds } from '../sessions/log-ends.js';
import { headAt, identify, logAt, logsOf, LONGEST_HEAD, SubagentSearch, type Log } from '../sessions/log-files.js';
import { cannotBeSifted, OVERLAP } from '../sessions/sieve.js';
import { parseJson } from '../text/narrow.js';
import { breathe, openFile, PIECE_BYTES, readRange, type LogTree, type TreeFile } from './log-tree.js';

/** A session that has been quiet for so long is not working. An agent that was killed leaves its turn open for ever. */
export const QUIET_MS = 10 * 60_000;
/** Each is tried only if the one before is too little. */
const END_SIZES = [2 ** 15, 2 ** 18, 2 ** 20, LONGEST_HEAD];
const TAIL_SIZE = 2 ** 16;
const LONGEST_UNPACKED = 2 ** 22;
/** A log that has not said whose it is in so many lines will not. */
const MANY_LINES = /^(?:[^\n]*\n){100}/;
const QUOTE = 0x22;
const LONGEST_SIDECAR = 2 ** 25;

interface Known {
  readonly file: TreeFile;
  log?: Promise<Log>;
  gist?: Promise<Gist | undefined>;
  /** The last that was read. It is kept as the log grows, which moves the line that gave it out of the log's end. */
  title?: string | undefined;
  named?: readonly string[];
  isMidTurn?: boolean;
}

const isPacked = ({ path }: TreeFile): boolean => unpackedName(path) !== path;

/** JSON in UTF-8 has no zero byte, so only a range that has one costs a look at the file's byte-order mark. */
function textAt(path: string, start: number, length: number): string {
  const bytes = readRange(path, start, length);
  const encoding = bytes.includes(0) && getBOMEncoding(readRange(path, 0, 2));
  return encoding ? new TextDecoder(encoding).decode(bytes) : bytes.toString();
}

/** The readers pass over comments, and a last line with no end may still be being written. */
const isDamaged = (lines: string): boolean =>
  lines
    .split('\n')
    .slice(0, -1)
    .some((line) => !/^\s*(?:$|#|\/\/)/.test(line) && !(/^\s*\{/.test(line) && line.trimEnd().endsWith('}')));

export class LogIndex {
  readonly #tree: LogTree;
  readonly #known = new Map<string, Known>();
  readonly #sidecars = new Map<string, { stamp: string; describe: ReturnType<Sidecar['parse']> }>();
  readonly #buffer = Buffer.allocUnsafe(PIECE_BYTES * 2 - OVERLAP);

  constructor(tree: LogTree) {
    this.#tree = tree;
  }

  /** A file that cannot be read has no identity. Of one that has gone, this is what was known. */
  logOf(file: TreeFile): Promise<Log> {
    return (this.#of(file).log ??= this.#identify(file).catch((error: unknown) => {
      this.#tree.report(file.path, error);
      return logAt(file.path, undefined);
    }));
  }

  /** Nothing, for a file that shows no transcript. */
  async gistOf(file: TreeFile): Promise<Gist | undefined> {
    const log = await this.logOf(file);
    const known = this.#of(file);
    const gist = await (known.gist ??= this.#readGist(file, log).catch((error: unknown) => {
      this.#tree.report(file.path, error);
      return undefined;
    }));
    if (!gist) return undefined;
    const { title, cwd } = this.#sidecarOf(log);
    known.title = gist.isTitleAtEnd ? gist.title : (known.title ?? gist.title);
    return { ...gist, title: title || known.title, cwd: gist.cwd || cwd };
  }

  /** The paths of the files that a log names as parts of its run. */
  async namedBy(file: TreeFile): Promise<readonly string[]> {
    const log = await this.logOf(file);
    if (!logsOf(log)?.named) return [];
    return (this.#of(file).named ??= (await new SubagentSearch(this.#tree).partsOf(log)).subagents);
  }

  isMidTurn(file: TreeFile): boolean {
    return (this.#of(file).isMidTurn ??= !isPacked(file) && this.#endsMidTurn(file));
  }

  /** Whether `sieve` passes any piece of the file. */
  async mayShow(file: TreeFile, sieve: (piece: string) => boolean, signal?: AbortSignal): Promise<boolean> {
    try {
      // A live stream has no identity, and its text comes in pieces.
      if (!(await this.logOf(file)).identity) return true;
      let isFirst = true;
      const passes = (piece: string): boolean => {
        const passesAll = isFirst && cannotBeSifted(piece.slice(0, PIECE_BYTES));
        isFirst = false;
        return passesAll || sieve(piece);
      };
      return await (isPacked(file) ? this.#siftPacked(file, passes, signal) : this.#sift(file, passes, signal));
    } catch (error) {
      this.#tree.report(file.path, error);
      return false;
    }
  }

  #of(file: TreeFile): Known {
    const known = this.#known.get(file.path);
    const { size, modifiedAt, inode } = known?.file ?? {};
    if (known && size === file.size && modifiedAt === file.modifiedAt && inode === file.inode) return known;
    this.#tree.problems.delete(file.path);
    const hasGrown = inode === file.inode && file.size >= (size ?? 0);
    const fresh = { file, title: hasGrown ? known?.title : undefined };
    this.#known.set(file.path, fresh);
    return fresh;
  }

  async #headOf(file: TreeFile, size: number): Promise<{ text: string; isWhole: boolean }> {
    if (isPacked(file)) return headAt(this.#tree, file.path, size);
    const bytes = readRange(file.path, 0, Math.min(size, file.size));
    // Only the full decoder knows a byte-order mark.
    if ((bytes[0] ?? 0) >= 0xef) return headAt(this.#tree, file.path, size);
    return { text: bytes.toString(), isWhole: file.size <= size };
  }

  /** The whole lines at the end of the file. */
  #tailOf(file: TreeFile): string {
    // A character of UTF-16 starts at an even place.
    const start = Math.max(0, file.size - TAIL_SIZE - (file.size % 2));
    const text = textAt(file.path, start, file.size - start);
    return text.slice(start && (text.indexOf('\n') + 1 || text.length));
  }

  /** A compressed file has no end to seek to. It is unpacked for its title only if it is short. */
  async #packedTailOf(file: TreeFile, log: Log): Promise<string> {
    if (!logsOf(log)?.titleMarks || file.size > LONGEST_UNPACKED / 4) return '';
    const { text, isWhole } = await headAt(this.#tree, file.path, LONGEST_UNPACKED);
    return isWhole ? text.slice(text.indexOf('\n', text.length - TAIL_SIZE) + 1 || text.length) : '';
  }

  async #identify(file: TreeFile): Promise<Log> {
    // Most logs say in their first lines whose they are, and decoding no more than those halves the time of a search.
    const start = readRange(file.path, 0, isPacked(file) ? 0 : 2 ** 15);
    for (const least of start.includes('}\n') && start[1] === QUOTE ? [0, 2 ** 11] : []) {
      const identity = identify(start.toString('utf8', 0, start.indexOf('\n', least) + 1));
      if (identity) return logAt(file.path, structuredClone(identity));
    }
    for (const size of END_SIZES) {
      const { text, isWhole } = await this.#headOf(file, size);
      // A record that is cut short may lack the field that makes it a subagent's.
      const lines = isWhole || size === LONGEST_HEAD ? text : text.slice(0, text.lastIndexOf('\n') + 1);
      const identity = identify(lines);
      if (identity || isWhole || MANY_LINES.test(text)) return logAt(file.path, structuredClone(identity));
    }
    return logAt(file.path, undefined);
  }

  async #readGist(file: TreeFile, log: Log, [size = 0, ...larger] = END_SIZES): Promise<Gist | undefined> {
    const { text: head, isWhole } = await this.#headOf(file, size);
    const tail = isWhole ? '' : isPacked(file) ? await this.#packedTailOf(file, log) : this.#tailOf(file);
    const gist = await gistOf(log, { head, tail });
    const mayLieFurther = log.identity ? !gist.prompt : !gist.agent && !MANY_LINES.test(head);
    if (mayLieFurther && !isWhole && larger.length) return this.#readGist(file, log, larger);
    if (unpackedName(file.path).endsWith('.jsonl') && (log.identity || !gist.agent)) {
      const isNotText = !log.identity && /^[^{]|\0/.test(head.trim());
      if (isNotText || isDamaged(head) || isDamaged(tail))
        this.#tree.report(
          file.path,
          new Error(gist.agent ? 'Some of its lines are damaged.' : 'It is damaged, or is no log.'),
        );
    } else if (!gist.agent && file.root.agent && isWhole && head.trim() && parseJson(head) === undefined)
      this.#tree.report(file.path, new Error('It is damaged, or is no log.'));
    return gist.agent ? { ...gist, isTitleAtEnd: isWhole || gist.isTitleAtEnd } : undefined;
  }

  #endsMidTurn(file: TreeFile): boolean {
    try {
      const start = textAt(file.path, 0, Math.min(file.size, TAIL_SIZE));
      const hasGap = file.size > TAIL_SIZE;
      const ends: LogEnds = { head: start, tail: hasGap ? this.#tailOf(file) : '' };
      return endsMidTurn(ends, hasGap);
    } catch {
      // Reading its gist has named the cause.
      return false;
    }
  }

  #sidecarOf(log: Log): Partial<Pick<Gist, 'title' | 'cwd'>> {
    const { sidecar } = logsOf(log) ?? {};
    const path = sidecar?.pathOf(log);
    if (!sidecar || !path) return {};
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return {};
      const stamp = `${stats.size} ${stats.mtimeMs}`;
      if (this.#sidecars.get(path)?.stamp !== stamp) {
        const length = Math.min(stats.size, LONGEST_SIDECAR);
        const text = readRange(path, stats.size - length, length).toString();
        this.#sidecars.set(path, { stamp, describe: sidecar.parse(text) });
      }
      return this.#sidecars.get(path)?.describe(log.identity?.sessionId ?? '') ?? {};
    } catch (error) {
      this.#tree.report(path, error);
      return {};
    }
  }

  async #sift({ path }: TreeFile, passes: (piece: string) => boolean, signal?: AbortSignal): Promise<boolean> {
    const descriptor = openFile(path);
    const buffer = this.#buffer;
    try {
      for (let at = 0; !signal?.aborted; at += buffer.length - OVERLAP) {
        const length = readSync(descriptor, buffer, 0, buffer.length, at);
        if (passes(buffer.toString('latin1', 0, length))) return true;
        if (length < buffer.length) break;
        await breathe();
      }
      return false;
    } finally {
      closeSync(descriptor);
    }
  }

  async #siftPacked({ path }: TreeFile, passes: (piece: string) => boolean, signal?: AbortSignal): Promise<boolean> {
    let piece = '';
    try {
      for await (const { buffer, byteOffset, length } of unpacked(path, this.#tree.bytes(path))) {
        piece += Buffer.from(buffer, byteOffset, length).toString('latin1');
        if (piece.length < PIECE_BYTES) continue;
        if (signal?.aborted) return false;
        if (passes(piece)) return true;
        piece = piece.slice(-OVERLAP);
      }
    } catch (error) {
      // What was unpacked before the damage still counts.
      this.#tree.report(path, error);
    }
    return passes(piece);
  }
}
