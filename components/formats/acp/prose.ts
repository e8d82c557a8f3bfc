import type { Author } from '../../model/nesting.js';
import { ReaderPart, type Conversation } from '../conversation/conversation.js';
import { taggedThinkingKey } from '../conversation/entries.js';
import { extended, wordsOfModel } from '../../text/model-words.js';
import { asFields, asText, asWords } from '../../text/narrow.js';
import type { Item } from '../../model/items.js';

export type Voice = 'user' | 'assistant' | 'thinking';

const squeezed = (text: string): string => text.replace(/\s+/g, '');

/** What is shown already of a session that is being told again, in pieces of other sizes and with no ids. */
export interface Retelling {
  readonly said: Record<Voice, string>;
  readonly passed: Record<Voice, number>;
}

/** `given` has the text of each answer that is shown otherwise than it came. */
function retellingOf(items: Iterable<Item>, given?: ReadonlyMap<string, string>): Retelling {
  const said = { user: '', assistant: '', thinking: '' };
  for (const item of items) {
    if (given?.has(item.id)) said.assistant += squeezed(given.get(item.id) ?? '');
    else if (item.kind === 'message') said[item.from] += squeezed(item.text);
    else if (item.kind === 'thinking') said.thinking += squeezed(item.text);
  }
  return { said, passed: { user: 0, assistant: 0, thinking: 0 } };
}

/** Some of what was said has not been told again yet. */
export const isAhead = (retelling: Retelling | undefined): boolean =>
  (['assistant', 'user'] as const).some((voice) => retelling && retelling.passed[voice] < retelling.said[voice].length);

/** The part of a piece that is not shown yet. */
function newIn({ said: all, passed }: Retelling, voice: Voice, piece: string): string {
  const [said, from] = [all[voice], passed[voice]];
  if (from === said.length) return piece;
  const letters = squeezed(piece);
  const at = said.indexOf(letters, from);
  if (at >= 0) {
    passed[voice] = at + letters.length;
    return '';
  }
  if (!letters.startsWith(said.slice(from))) return piece;
  // The connection was lost in the middle of this piece.
  passed[voice] = said.length;
  let end = 0;
  for (let left = said.length - from; left > 0; end++) if (piece[end]?.trim()) left--;
  return piece.slice(end);
}

interface Passage {
  readonly id: string;
  readonly voice: Voice;
  readonly messageId?: string;
  readonly attachments: unknown[];
  text: string;
  /** What its chunks have shown of their ids. */
  ids?: 'same' | 'changing';
}

/** A new id starts a message, unless each chunk has its own. That shows where two chunks meet at a space. */
function continues(open: Passage, text: string, messageId: string | undefined): boolean {
  if (open.messageId === messageId || !open.messageId || !messageId) return true;
  if (open.ids || open.voice === 'user') return open.ids === 'changing';
  return text.startsWith(' ') || open.text.endsWith(' ');
}

/** Whose words they are. */
export interface Speaker {
  readonly sessionId: string;
  readonly author: Author;
  readonly model?: string;
  /** The turn was cancelled, so a call that now fails was cut off. */
  readonly isCancelling?: boolean;
}

const isText = (block: unknown): boolean => asFields(block).type === 'text' || typeof block === 'string';

export const textIn = (blocks: readonly unknown[], between = ''): string =>
  blocks
    .filter(isText)
    .map((block) => asWords(asFields(block).text ?? block) ?? '')
    .join(between);

/** A file that the user attached is named, not quoted as if it were their words. */
/** An upload has no address but the protocol asks for one, so a client gives `attachment:///NAME`. The name is shown. */
function withUploadNamed(block: unknown): unknown {
  const fields = asFields(block);
  if (fields.resource) return { ...fields, resource: withUploadNamed(fields.resource) };
  const name = /^attachment:\/+(.+)/.exec(asText(fields.uri) ?? '')?.[1];
  try {
    return name ? { ...fields, uri: decodeURIComponent(name) } : block;
  } catch {
    return { ...fields, uri: name };
  }
}

function attachmentsIn(blocks: readonly unknown[], voice: Voice): unknown[] {
  return blocks.map(withUploadNamed).flatMap((block) => {
    const { type, resource, name } = asFields(block);
    const { uri, text } = asFields(resource);
    if (block == null || isText(block)) return [];
    const isNamed = type === 'skill' || (voice === 'user' && text !== undefined);
    return isNamed ? { type: 'document', name: uri ?? name } : block;
  });
}

/** A session's messages and thinking. Chunks mostly have no ids: a passage lasts until something else comes. */
export class Prose extends ReaderPart {
  readonly kept: {
    /** Set while the agent tells again what may be shown already. */
    history?: Retelling;
    /** Some agents repeat the prompt that the client has just sent. */
    echo?: Retelling;
    /** That prompt was sent in mid-turn, so other work may come before its echo. */
    isHeld?: boolean;
    open?: Passage;
    lastAnswer?: string;
  };
  readonly #speaker: Speaker;
  /** By item: the text that it was read from. Thinking in a tag has the whole of it, and its answer none. */
  readonly #given = this.writer.remember('marked answers', new Map<string, string>());

  constructor(writer: Conversation, speaker: Speaker) {
    super(writer);
    this.#speaker = speaker;
    this.kept = writer.remember(`prose of ${speaker.sessionId}`, {});
  }

  /** The agent is about to tell the session again. */
  expectHistory(shown: readonly Item[]): void {
    Object.assign(this.kept, { history: retellingOf(shown, this.#given), echo: undefined });
  }

  addPrompt(name: string, blocks: readonly unknown[], isHeld: boolean): void {
    this.close();
    const key = `${this.#speaker.sessionId}:${name}`;
    const text = textIn(blocks, '\n');
    // The app may send more than it showed, in blocks of their own.
    const sent = [text, ...blocks.filter(isText).map((block) => textIn([block]))].map(squeezed);
    if (!this.writer.shownPromptId(key, (shown) => sent.includes(squeezed(shown))))
      this.#write({ id: key, voice: 'user', text, attachments: attachmentsIn(blocks, 'user') }, false);
    const { echo } = this.kept;
    const owed = isHeld && echo ? echo.said.user.slice(echo.passed.user) : '';
    this.kept.echo = retellingOf([]);
    this.kept.echo.said.user = owed + squeezed(text);
    this.kept.isHeld = isHeld;
  }

  addChunk(name: string, voice: Voice, blocks: readonly unknown[], given: unknown): void {
    const whole = textIn(blocks);
    if (voice === 'user') this.#expectShownPrompt(name, whole);
    else this.#endEcho();
    const echo = voice === 'user' ? this.kept.echo : undefined;
    const known = echo ?? this.kept.history;
    const text = known ? newIn(known, voice, whole) : whole;
    const attachments = echo || (isAhead(known) && !text) ? [] : attachmentsIn(blocks, voice);
    if (!text && attachments.length === 0) return;
    const messageId = asText(given);
    const { open } = this.kept;
    const goesOn = open?.voice === voice && continues(open, text, messageId);
    if (!goesOn) this.close();
    const passage = goesOn
      ? open
      : { id: this.#idFor(name, voice, text, messageId), voice, messageId, text: '', attachments: [] };
    this.kept.open = passage;
    if (goesOn && messageId && open.messageId) open.ids ??= open.messageId === messageId ? 'same' : 'changing';
    passage.text = extended(passage.text, text);
    passage.attachments.push(...attachments);
    this.#write(passage, voice !== 'user');
  }

  /** A message that is given whole replaces its chunks. */
  setMessage(name: string, voice: Voice, blocks: readonly unknown[], given: unknown): void {
    const id = this.#idOf(voice, asText(given) ?? name);
    if (!this.writer.item(id)) return this.addChunk(name, voice, blocks, given);
    const text = textIn(blocks);
    if (this.kept.open?.id === id) this.kept.open.text = text;
    this.writer.replaceText(id, voice === 'assistant' ? wordsOfModel(text).answer : text);
  }

  close(): void {
    if (this.kept.open) this.#write(this.kept.open, false);
    this.kept.open = undefined;
  }

  endTurn(): void {
    this.close();
    this.#endEcho();
  }

  /** The answer so far is that of an attempt that failed. */
  withdrawAnswer(): void {
    if (this.kept.open?.voice !== 'assistant') return;
    const { id } = this.kept.open;
    if (this.writer.item(taggedThinkingKey(id))) this.writer.withdraw(taggedThinkingKey(id));
    this.writer.withdraw(id);
    this.kept.open = undefined;
  }

  #endEcho(): void {
    if (!this.kept.isHeld || !isAhead(this.kept.echo)) this.kept.echo = undefined;
  }

  /** The app may have shown a prompt whose request it does not push, and whose echo starts with this piece. */
  #expectShownPrompt(name: string, piece: string): void {
    const start = squeezed(piece);
    if (!start || this.kept.history || isAhead(this.kept.echo)) return;
    const key = `${this.#speaker.sessionId}:${name}`;
    const shown = this.writer.item(this.writer.shownPromptId(key, (text) => squeezed(text).startsWith(start)) ?? '');
    if (!shown) return;
    this.close();
    this.kept.echo = retellingOf([shown]);
  }

  #idOf(voice: Voice, messageId: string): string {
    return `${this.#speaker.sessionId}:${voice}:${messageId}`;
  }

  /** A message may go on after a call, which is then a passage of its own. */
  #idFor(name: string, voice: Voice, text: string, messageId = name): string {
    const shown = this.writer.item(this.#idOf(voice, messageId));
    const isRetold = !shown || ('text' in shown && (shown.text.startsWith(text) || text.startsWith(shown.text)));
    return this.#idOf(voice, isRetold ? messageId : name);
  }

  #write({ id, voice, text, attachments }: Passage, streaming: boolean): void {
    const { author, model } = this.#speaker;
    const fields = { id, text, streaming, model: voice === 'user' ? undefined : model, ...author };
    if (voice === 'thinking') this.writer.writeThinking(fields);
    else if (voice === 'user') this.writer.writeMessage({ ...fields, from: voice, attachments });
    else {
      this.writer.writeAnswer({ ...fields, attachments });
      const { thinking, answer } = wordsOfModel(text, !streaming);
      this.kept.lastAnswer = answer;
      if (thinking) this.#given.set(taggedThinkingKey(id), text).set(id, '');
      else if (answer.length < text.length || this.#given.has(id)) this.#given.set(id, text);
    }
  }
}
