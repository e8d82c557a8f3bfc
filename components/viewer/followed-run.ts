/** Reads a session from the server, and goes on as its files grow. */
import { Decoding } from '../formats/reading/chunks.js';
import { CUT_OFF } from '../formats/reading/values.js';
import { problemOf, worded, type Wording } from '../language/wording.js';
import type { Problem } from '../model/items.js';
import { parseJson } from '../text/narrow.js';
import { Transcript } from '../transcript/transcript.js';
import type { CaughtUp } from './messages.js';
import type { OpenRun } from './open-run.js';
import { ask } from './socket.js';

/** A log says nothing while a command runs, nor when its agent is killed. After so long a silence, it counts as stopped. */
const SILENCE_MS = 10 * 60_000;

/** Whether text with no line break after it is a whole record, or closes one that is spread over many lines. */
const endsValue = (text: string): boolean =>
  /^[}\]]\s*$/.test(text) || (/[}\]]\s*$/.test(text.slice(-80)) && /^[{[]/.test(text) && Boolean(parseJson(text)));

/** One file, as one long `read`: a reader would take each new `read` for a reconnect. */
class GrowingFile {
  readonly name: string;
  /** What follows the last line break. */
  rest = '';
  readonly #decoding = new Decoding();
  readonly #writer: WritableStreamDefaultWriter<string>;
  readonly #stop = new AbortController();

  constructor(transcript: Transcript, name: string, isPast: () => boolean) {
    const { readable, writable } = new TransformStream<string, string>();
    this.name = name;
    this.#writer = writable.getWriter();
    // It rejects only when it is stopped.
    transcript.read(readable, { name, isPast, signal: this.#stop.signal }).catch(() => undefined);
  }

  async take(bytes: Uint8Array): Promise<void> {
    for (const text of this.#decoding.push(bytes)) {
      const end = text.lastIndexOf('\n') + 1;
      if (end) await this.#write(this.rest + text.slice(0, end));
      this.rest = (end ? '' : this.rest) + text.slice(end);
    }
  }

  /** Not every writer ends its last line. A line feed that still comes makes one break with the return given here. */
  async takeLastLine(): Promise<void> {
    if (!endsValue(this.rest)) return;
    await this.#write(`${this.rest.trimEnd()}\r`);
    this.rest = '';
  }

  stop(): void {
    this.#stop.abort();
  }

  /** The reader asks for the empty chunk only once it has read the text. */
  async #write(text: string): Promise<void> {
    try {
      for (const chunk of [text, '']) await this.#writer.write(chunk);
    } catch {
      // The read has given up on a file that is not text, and has reported that.
    }
  }
}

export class FollowedRun implements OpenRun {
  readonly id: string;
  progress: number | undefined = 0;
  isLive = false;
  loss: OpenRun['loss'];
  readonly #transcript = new Transcript();
  readonly #files = new Map<string, GrowingFile>();
  readonly #onChange: () => void;
  readonly #signal: AbortSignal;
  #isConnected = false;
  #unread: readonly Problem[] = [];
  #silence?: ReturnType<typeof setTimeout>;

  constructor(id: string, signal: AbortSignal, onChange: () => void) {
    this.id = id;
    this.#onChange = onChange;
    this.#signal = signal;
    void this.#follow();
  }

  get transcript(): Transcript | undefined {
    return this.progress === undefined && !this.#transcript.isBlank ? this.#transcript : undefined;
  }

  get files(): string[] {
    return [...this.#files.values()].map(({ name }) => name);
  }

  /** A half-written line, or a start that shows nothing yet, is a problem only while no more is expected. */
  get problems(): Problem[] {
    if (this.progress !== undefined) return [];
    const found = [...this.#unread, ...this.#transcript.problems];
    if (this.isLive) return found;
    for (const { name, rest } of this.#files.values())
      if (rest.trim()) found.push({ source: name, ...problemOf(CUT_OFF) });
    const [source] = this.files;
    const missing = this.#missingLogs();
    if (missing) found.push({ source, ...problemOf(missing) });
    if (found.length || this.transcript || source === undefined) return found;
    return [{ source, ...problemOf(worded('problemOnlyBookkeeping')) }];
  }

  /** Only what a later file can take back is said, so there is no notice under the call, as an export has. */
  #missingLogs(): Wording | undefined {
    const transcript = this.#transcript;
    const ids = [...transcript.agentLinks()].flatMap(([agentId, callId]) => {
      const call = transcript.calls.get(callId);
      const isMissing = call?.action.kind === 'delegate' && call.items.length === 0;
      return isMissing && !this.files.some((name) => name.includes(agentId)) ? agentId : [];
    });
    return ids.length ? worded('problemMissingLogs', { count: ids.length, ids: ids.join(', ') }) : undefined;
  }

  reconnect(): void {
    if (!this.#isConnected) void this.#follow();
  }

  async #follow(): Promise<void> {
    const signal = this.#signal;
    this.#isConnected = true;
    let file: GrowingFile | undefined;
    for await (const message of ask('follow', { id: this.id }, signal)) {
      if (message instanceof Uint8Array) await file?.take(message);
      else if (message.type === 'file') {
        await file?.takeLastLine();
        file =
          (message.isFromStart ? undefined : this.#files.get(message.key)) ?? this.#start(message.key, message.name);
      } else {
        if (message.type === 'progress') this.progress = this.progress === undefined ? undefined : message.share;
        else await this.#catchUp(message, file);
        this.#onChange();
      }
    }
    for (const each of this.#files.values()) each.stop();
    this.#isConnected = false;
    if (signal.aborted) return clearTimeout(this.#silence);
    this.progress = undefined;
    this.loss = 'disconnected';
    this.#onChange();
  }

  /** A file that was replaced is read again into the same run, where a replay changes nothing. */
  #start(key: string, name: string): GrowingFile {
    this.#files.get(key)?.stop();
    this.#transcript.retractProblemsOf(name);
    const file = new GrowingFile(this.#transcript, name, () => this.progress !== undefined);
    this.#files.set(key, file);
    return file;
  }

  async #catchUp({ modifiedAt, isGone, problems }: CaughtUp, file: GrowingFile | undefined): Promise<void> {
    await file?.takeLastLine();
    this.#unread = problems.map(({ path, message }) => ({ source: path, message }));
    this.loss = isGone ? 'gone' : undefined;
    // A clock that is ahead must not keep the run going for longer.
    const left = Math.min(SILENCE_MS, modifiedAt + SILENCE_MS - Date.now());
    clearTimeout(this.#silence);
    this.isLive = left > 0;
    if (this.isLive) this.#silence = setTimeout(() => this.#end(), left);
    else this.#transcript.end();
    this.progress = undefined;
  }

  #end(): void {
    this.isLive = false;
    this.#transcript.end();
    this.#onChange();
  }
}
