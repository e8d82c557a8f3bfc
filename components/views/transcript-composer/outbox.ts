/** All that the user has written in one chat and the app has not yet taken: the draft, the queue, and what is on its way. */
import '../../language/en/composer.js';
import type { Wording } from '../../language/wording.js';
import { asFields, asText } from '../../text/narrow.js';
import { StoredDrafts } from './stored-drafts.js';

export interface Message {
  text: string;
  readonly files: readonly File[];
  /** Only a `queued` one goes out by itself. An `unconfirmed` one was on its way when the page was left. */
  state: 'queued' | 'sending' | 'paused' | 'failed' | 'unconfirmed';
}

/** Something that went wrong, to be worded in the reader's language. */
export interface Fault {
  readonly phrase: `composer${'NotSent' | 'NotSentBare' | 'WrongType' | 'TooLarge' | 'Folder' | 'NoFiles' | 'FilesGone'}`;
  readonly values?: Wording['values'];
}

/** By key, those that hold more than storage does. They outlast a change of key, and an element that is made anew. */
const retained = new Map<string, Outbox>();

const joined = (first: string, second: string): string => [first, second].filter(Boolean).join('\n\n');

export class Outbox {
  text = '';
  files: readonly File[] = [];
  messages: readonly Message[] = [];
  faults: readonly Fault[] = [];
  /** The message that is open for editing, and its text from before. It does not go out meanwhile. */
  editing?: { readonly message: Message; readonly original: string };
  /** A message has gone out, and the run has shown no sign of it yet. So its being idle does not mean that it is done. */
  awaitsRun = false;
  /** The run has shown a sign of an earlier message, and the last was no command, which the app may handle itself. */
  expectsRun = false;
  #hasRunReacted = false;
  readonly listeners = new Set<() => void>();
  #stored?: StoredDrafts;

  static under(key: string): Outbox {
    return retained.get(key) ?? new Outbox().storeUnder(key);
  }

  get key(): string {
    return this.#stored?.key ?? '';
  }

  get hasDraft(): boolean {
    return this.text.trim() !== '' || this.files.length > 0;
  }

  get isSending(): boolean {
    return this.messages.some(({ state }) => state === 'sending');
  }

  get next(): Message | undefined {
    return this.messages.find(({ state }) => state === 'queued');
  }

  /** Adds what is stored under `key`. That waits for the user, since the run may have moved on. */
  storeUnder(key: string): this {
    if (!key) return this;
    this.#stored = new StoredDrafts(key);
    const { text, queue, fileNames } = this.#stored.take();
    const restored = queue
      .filter((each) => each.text)
      .map((each): Message => ({ text: each.text, files: [], state: each.mayBeSent ? 'unconfirmed' : 'paused' }));
    if (fileNames.length) this.faults = [{ phrase: 'composerFilesGone', values: { names: fileNames.join(', ') } }];
    this.change({ text: joined(text, this.text), messages: [...restored, ...this.messages] });
    return this;
  }

  change(fields: Partial<Pick<Outbox, 'text' | 'files' | 'messages' | 'faults' | 'editing'>> = {}): void {
    Object.assign(this, fields);
    this.#save();
    for (const listener of this.listeners) listener();
  }

  saveIfMissing(): void {
    if ((this.hasDraft || this.messages.length) && this.#stored?.isMissing) this.#save();
  }

  /** Moves the draft to the end of the queue. */
  enqueue(): Message {
    const message: Message = { text: this.text.replace(/^\s*\n/, '').trimEnd(), files: this.files, state: 'queued' };
    this.change({ text: '', files: [], faults: [], messages: [...this.messages, message] });
    return message;
  }

  noteRun(): void {
    this.#hasRunReacted ||= this.awaitsRun;
    this.awaitsRun = false;
  }

  remove(message: Message): void {
    if (this.editing?.message === message) this.editing = undefined;
    this.change({ messages: this.messages.filter((each) => each !== message) });
  }

  pause(): void {
    if (!this.next) return;
    for (const message of this.messages) if (message.state === 'queued') message.state = 'paused';
    this.change();
  }

  resume(): void {
    for (const message of this.messages) if (message.state !== 'sending') message.state = 'queued';
    this.awaitsRun = false;
    this.change({ faults: [] });
  }

  /** A message that fails goes back to where it came `from`, and the queue then waits for the user. */
  async send(message: Message, from: 'draft' | 'queue', deliver: () => Promise<unknown> | undefined): Promise<void> {
    message.state = 'sending';
    this.awaitsRun = true;
    this.expectsRun = this.#hasRunReacted && !message.text.startsWith('/');
    this.change();
    try {
      const taken = deliver();
      if (taken) await taken;
      this.remove(message);
    } catch (error) {
      const cause = asText(error instanceof Error ? error.message : (asFields(error).message ?? error));
      this.faults = [cause ? { phrase: 'composerNotSent', values: { cause } } : { phrase: 'composerNotSentBare' }];
      this.awaitsRun = false;
      message.state = 'failed';
      this.pause();
      if (from === 'queue') return this.change();
      this.text = joined(message.text, this.text);
      this.files = [...message.files, ...this.files];
      this.remove(message);
    }
  }

  #save(): void {
    if (!this.#stored) return;
    const fileNames = [this, ...this.messages].flatMap(({ files }) => files.map(({ name }) => name));
    const queue = this.messages.map(({ text, state }) => ({
      text,
      mayBeSent: state === 'sending' || state === 'unconfirmed',
    }));
    const isSaved = this.#stored.write({ text: this.text, queue, fileNames });
    if (this.isSending || fileNames.length || (!isSaved && (this.text || queue.length))) retained.set(this.key, this);
    else retained.delete(this.key);
  }
}
