/** Sends a session's files to the page, and then what is added to them. */
import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { inEnglish } from '../../language/wording.js';
import { whyUnreadable } from '../../sessions/read.js';
import { asFields } from '../../text/narrow.js';
import type { CaughtUp, FileProblem, Messages } from '../../viewer/messages.js';
import type { Catalogue, SessionFile } from '../catalogue.js';
import type { Channel } from './channel.js';
import { FileTail } from './file-tail.js';

class Follower {
  readonly #catalogue: Catalogue;
  readonly #id: string;
  readonly #channel: Channel<Messages['follow']>;
  readonly #tails = new Map<string, FileTail>();
  /** For a session in a store: its exports as they were last sent. */
  #exports: readonly string[] = [];
  #storedAt = 0;
  #log?: SessionFile | undefined;
  #isFirst = true;

  constructor(catalogue: Catalogue, id: string, channel: Channel<Messages['follow']>) {
    this.#catalogue = catalogue;
    this.#id = id;
    this.#channel = channel;
  }

  async sendNews(): Promise<void> {
    const files = await this.#catalogue.filesOf(this.#id);
    this.#log = files[0] ?? this.#log;
    const state = this.#log ? await this.#sendFiles(files, this.#log) : await this.#sendStored();
    this.#isFirst = false;
    await this.#channel.send({ type: 'caught-up', ...state });
  }

  async #sendFiles(files: readonly SessionFile[], log: SessionFile): Promise<Omit<CaughtUp, 'type'>> {
    const channel = this.#channel;
    const problems: FileProblem[] = [];
    let [total, done] = [1, 0];
    for (const { path } of this.#isFirst ? files : []) total += (await stat(path).catch(() => undefined))?.size ?? 0;
    for (const { key, path, name } of files) {
      const tail = this.#tails.get(key) ?? new FileTail();
      this.#tails.set(key, tail);
      await tail.read(path, {
        start: (isFromStart) => channel.send({ type: 'file', key, name, isFromStart }),
        take: (bytes) => (channel.signal.throwIfAborted(), channel.send(bytes)),
        count: (size) => {
          if (this.#isFirst) void channel.send({ type: 'progress', share: Math.min(1, (done += size) / total) });
        },
      });
      if (tail.failure) problems.push({ path: basename(path), message: inEnglish(whyUnreadable(tail.failure)) });
    }
    // A log that is there and is not listed is being written anew, or can no longer be read.
    if (files.length === 0) problems.push(...this.#catalogue.problems.filter(({ path }) => path === log.path));
    const modifiedAt = Math.max(...Array.from(this.#tails.values(), (tail) => tail.modifiedAt));
    return { modifiedAt, problems, isGone: files.length === 0 && !existsSync(log.path) };
  }

  /** A store has no bytes to follow, so each export that has changed is sent whole. */
  async #sendStored(): Promise<Omit<CaughtUp, 'type'>> {
    const events = this.#catalogue.eventsOf(this.#id);
    const exports = events?.map((event) => `${JSON.stringify(event)}\n`) ?? [];
    for (const [index, text] of exports.entries()) {
      if (this.#exports.includes(text)) continue;
      const { id, time } = asFields(events?.[index]?.info);
      this.#storedAt = this.#isFirst ? Math.max(this.#storedAt, Number(asFields(time).updated) || 0) : Date.now();
      await this.#channel.send({ type: 'file', key: String(id), name: String(id), isFromStart: true });
      await this.#channel.send(Buffer.from(text));
    }
    this.#exports = exports;
    return { modifiedAt: this.#storedAt, problems: [], isGone: !events };
  }
}

/** Lasts until the page stops listening. */
export async function follow(catalogue: Catalogue, id: string, channel: Channel<Messages['follow']>): Promise<void> {
  const follower = new Follower(catalogue, id, channel);
  let hasNews = true;
  let wake = (): void => undefined;
  const stop = catalogue.watch((change) => {
    if (change.id !== id) return;
    hasNews = true;
    wake();
  });
  channel.signal.addEventListener('abort', () => wake());
  try {
    while (!channel.signal.aborted) {
      if (hasNews) {
        hasNews = false;
        await follower.sendNews();
      } else await new Promise<void>((done) => (wake = done));
    }
  } finally {
    stop();
  }
}
