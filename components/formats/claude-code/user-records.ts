import { authorKey, isPrompt, type Author } from '../../model/nesting.js';
import { fingerprint } from '../../text/fingerprint.js';
import { asFields, asList, asText, type Fields } from '../../text/narrow.js';
import { blocksOf, isResultBlock, promptOf } from '../anthropic/blocks.js';
import { proseOf } from '../anthropic/prose.js';
import { ReaderPart, type Conversation } from '../conversation/conversation.js';
import type { BackgroundTasks } from './background.js';
import type { SlashCommands } from './commands.js';
import { isCompactionAgent } from './sidechains.js';
import { closeSavedTurn, isSaved, timeOf } from './turns.js';
import { splitUserText, tagText, type Aside } from './user-text.js';

interface Queued {
  readonly record: Fields;
  readonly id: string;
  readonly text: string;
  isShown: boolean;
}

const textOf = (content: unknown): string => promptOf(blocksOf(content)).text;

function takeFrom(list: Queued[], index: number): Queued | undefined {
  return index < 0 ? undefined : list.splice(index, 1)[0];
}

/**
 * What was typed, or reported by a task, while a turn ran. An entry that is dequeued comes again as a `user` record. One
 * that is removed went into the running turn, and may be in no other record. `popAll` gives it back to the user unsent.
 */
class Queue extends ReaderPart {
  readonly #show: (record: Fields, id: string) => void;

  readonly #kept = this.writer.remember('queue', {
    echoes: new Set<string>(),
    /** These have left the queue in this turn, and their own record may follow. */
    taken: [] as Queued[],
    waiting: [] as Queued[],
  });

  constructor(writer: Conversation, show: (record: Fields, id: string) => void) {
    super(writer);
    this.#show = show;
  }

  /** `showsAtOnce` is for what has happened whether or not the model gets to read it. */
  read(record: Fields, id: string, showsAtOnce: boolean): void {
    const { operation, content } = record;
    const text = textOf(content);
    if (operation === 'enqueue') {
      const entry = { record, id, text, isShown: false };
      this.#kept.waiting.push(entry);
      if (showsAtOnce) this.#reveal(entry);
    } else if (operation === 'popAll' && !text) this.#kept.waiting.length = 0;
    else {
      const entry = takeFrom(this.#kept.waiting, text ? this.#kept.waiting.findIndex((each) => each.text === text) : 0);
      if (!entry || operation === 'popAll') return;
      this.#kept.taken.push(entry);
      if (operation === 'remove') this.#reveal(entry);
    }
  }

  /** Takes note of a record that delivers this content, and says whether the queue has shown it already. */
  isEcho(content: unknown, id: string): boolean {
    if (this.#kept.waiting.length + this.#kept.taken.length === 0) return this.#kept.echoes.has(id);
    const text = textOf(content);
    const isSame = (entry: Queued): boolean => entry.text === text;
    const entry =
      takeFrom(this.#kept.taken, this.#kept.taken.findIndex(isSame)) ??
      this.#correctGuess(this.#kept.waiting.findIndex(isSame));
    if (entry?.isShown) this.#kept.echoes.add(id);
    else if (entry) entry.isShown = true;
    return this.#kept.echoes.has(id);
  }

  /** The model has answered, so that the same words after this are a new prompt. */
  noteReply(): void {
    if (this.#kept.taken.some(({ isShown }) => isShown))
      this.#kept.taken = this.#kept.taken.filter(({ isShown }) => !isShown);
  }

  /** A dequeue does not name its entry, and it is not always the first. */
  #correctGuess(index: number): Queued | undefined {
    const entry = this.#kept.waiting[index];
    const guess =
      entry &&
      takeFrom(
        this.#kept.taken,
        this.#kept.taken.findLastIndex(({ isShown }) => !isShown),
      );
    if (guess) {
      takeFrom(this.#kept.waiting, index);
      this.#kept.waiting.unshift(guess);
    }
    return entry;
  }

  #reveal(entry: Queued): void {
    if (!entry.isShown) this.#show(entry.record, entry.id);
    entry.isShown = true;
  }
}

const splitAll = (blocks: readonly Fields[], record: Fields): ReturnType<typeof splitUserText>[] =>
  blocks.flatMap((block) => (block.type === 'text' ? splitUserText(proseOf(block), record) : []));

/** The words in `user` records and in the queue: prompts and notices. */
export class UserRecords extends ReaderPart {
  readonly #tasks: BackgroundTasks;
  readonly #commands: SlashCommands;
  readonly #lastRecordId: () => string | undefined;
  readonly #queue: Queue = new Queue(this.writer, (record, id) =>
    this.#write(record, blocksOf(record.content), {}, id),
  );
  readonly #kept: {
    /** By time and words: the first record that said them. */
    originals: Map<string, { id: string; session: unknown }>;
    latestTime: number;
    /** By parent record: the first item of the prompt that follows it. By the last record of a branch: its last prompt. */
    branches: Map<string, string>;
    hasParents: boolean;
    boundaryId?: string;
  } = this.writer.remember('prompts', {
    originals: new Map(),
    latestTime: 0,
    branches: new Map(),
    hasParents: false,
  });

  constructor(
    writer: Conversation,
    tasks: BackgroundTasks,
    commands: SlashCommands,
    lastRecordId: () => string | undefined,
  ) {
    super(writer);
    this.#lastRecordId = lastRecordId;
    this.#tasks = tasks;
    this.#commands = commands;
  }

  /** True if it tells of a new interruption. */
  read(record: Fields, blocks: readonly Fields[], author: Author, id: string): boolean {
    if (this.#isCopy(record, blocks, id) || (!authorKey(author) && this.#queue.isEcho(blocks, id))) return false;
    const pasted = asList(record.pasted_content)
      .flatMap(blocksOf)
      .filter(({ type }) => type === 'text');
    return this.#write(record, [...blocks, ...pasted], author, id);
  }

  /** A task's outcome holds from the moment it is queued, as it may never leave the queue. */
  readQueue(record: Fields, id: string): void {
    const reports = splitAll(blocksOf(record.content), record).flatMap(({ asides }) =>
      asides.flatMap(({ task }) => task ?? []),
    );
    for (const report of reports) this.#tasks.readNotificationText(report, timeOf(record));
    if (this.writer.replays.isNew(id))
      this.#queue.read(
        record,
        id,
        reports.some((report) => tagText(report, 'event') !== undefined),
      );
  }

  noteReply(record: Fields): void {
    this.#queue.noteReply();
    this.#kept.latestTime = Math.max(this.#kept.latestTime, timeOf(record) ?? 0);
    this.#kept.hasParents ||= typeof record.parentUuid === 'string';
  }

  addNotice({ topic, text, wording, sender, task, once }: Aside, id: string, author: Author, record: Fields): boolean {
    const startedAt = timeOf(record);
    // A report that has no call to be shown with is shown here.
    if (task && !this.#tasks.readNotificationText(task, startedAt))
      text = [text, tagText(task, 'result')].filter(Boolean).join('\n\n');
    if (once) id = `state:${fingerprint(once)}`;
    if (topic === 'compaction' && !authorKey(author)) {
      // A boundary and the summary that follows it are one event.
      const boundaryId = this.#kept.boundaryId;
      this.#kept.boundaryId = text ? undefined : id;
      if (text) id = boundaryId ?? id;
    }
    return this.writer.addNotice({ ...author, id, topic, text, wording, sender, startedAt });
  }

  #write(record: Fields, blocks: readonly Fields[], author: Author, id: string): boolean {
    const split = splitAll(blocks, isCompactionAgent(author) ? { ...record, isMeta: true } : record);
    const { attachments } = promptOf(blocks);
    const promptId = this.#promptIdOf(record, id);
    // A file that a tool fetched comes in a record of the user's, but is not theirs.
    const from = record.isMeta === true || record.isSynthetic === true ? 'assistant' : 'user';
    const isMain = !authorKey(author);
    const all = split.flatMap((part) => part.asides);
    const command = isMain && from === 'user' ? all.find(({ isCommand }) => isCommand) : undefined;
    if (command && this.#commands.isShown(command, id, promptId)) return false;
    const typed = command && this.#commands.isPrompt(command, record, id) ? command : undefined;
    const asides = all.filter((aside) => aside !== typed);
    const text = [typed?.text ?? '', ...split.map(({ said }) => said)].filter((said) => said.trim()).join('\n\n');
    const hasContent = text !== '' || attachments.length > 0;
    const isTyped = hasContent && from === 'user' && record.type === 'user' && !blocks.some(isResultBlock);
    const opensTurn = isTyped && isMain && !this.writer.item(promptId);
    // Live, a prompt may have been sent into a turn that goes on to its `result`.
    if (opensTurn && isSaved(record)) closeSavedTurn(this.writer);
    const fresh = asides.filter((aside, index) => {
      const noticeId = `${id}:${index}`;
      if (aside === command) this.#commands.noteCommand(aside, record, id, noticeId);
      return this.addNotice(aside, noticeId, author, record);
    });
    if (isMain) for (const aside of fresh) this.#commands.noteNotice(aside);
    if (opensTurn) this.#commands.forget();
    if (hasContent)
      this.writer.writeMessage({ ...author, id: promptId, from, text, attachments, startedAt: timeOf(record) });
    this.#kept.hasParents ||= typeof record.parentUuid === 'string';
    if (opensTurn && record.isReplay === true && text.startsWith('/')) this.#commands.placeBeforeFork(promptId);
    if (opensTurn) this.#noteBranch(record, promptId, asides.length ? `${id}:0` : promptId);
    return fresh.some(({ topic }) => topic === 'interrupt');
  }

  /** A resumed session copies the user's earlier records with their old times, but under new ids and one block to a record. */
  #isCopy(record: Fields, blocks: readonly Fields[], id: string): boolean {
    const [time, session] = [timeOf(record), record.sessionId];
    if (time === undefined || session === undefined || record.isSidechain === true) return false;
    const { originals } = this.#kept;
    const latest = (this.#kept.latestTime = Math.max(this.#kept.latestTime, time));
    const repeated = blocks
      .filter((block) => !isResultBlock(block))
      .map((block) => {
        const key = `${time} ${fingerprint(proseOf(block))} ${asText(block.type)}`;
        const original = originals.get(key) ?? { id, session };
        originals.set(key, original);
        return original.id !== id && (original.session !== session || time < latest);
      });
    return repeated.every(Boolean);
  }

  /** A saved log keeps what the user went back on. It shows only in two typed prompts that have the same parent. */
  #noteBranch(record: Fields, promptId: string, firstId: string): void {
    const parent = record.parentUuid === null ? `start of ${asText(record.sessionId)}` : asText(record.parentUuid);
    if (parent === undefined) return;
    const { branches, hasParents } = this.#kept;
    const earlierId = branches.get(parent);
    const [leaf, leafItem] = [
      this.#lastRecordId(),
      this.writer.items.findLast((item) => isPrompt(item) && item.id !== promptId),
    ];
    branches.set(parent, firstId);
    if (!hasParents) return;
    // A session may be resumed at the end of a branch that was left.
    if (leaf !== undefined && leaf !== parent && leafItem) branches.set(`end at ${leaf}`, leafItem.id);
    this.writer.returnTo(earlierId ?? branches.get(`end at ${parent}`) ?? '', firstId);
    if (earlierId === undefined) return;
    const ids = this.writer.items.map(({ id }) => id);
    const start = ids.lastIndexOf(earlierId);
    if (start >= 0) this.writer.rewind(`rewound:${earlierId}`, ids.slice(start, ids.lastIndexOf(firstId)));
  }

  /** The app may have drawn the prompt already, under the nonce or the uuid that it sent with it. */
  #promptIdOf(record: Fields, id: string): string {
    const nonce = asText(record._nonce ?? asFields(record.message)._nonce);
    if (nonce !== undefined) return `prompt:${nonce}`;
    const sentAs = `prompt:${asText(asFields(record.attachment).source_uuid) ?? id}`;
    return this.writer.item(sentAs) ? sentAs : id;
  }
}
