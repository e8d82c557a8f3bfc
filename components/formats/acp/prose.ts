import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { asFields, asText, asWords } from '../../text/narrow.js';
import { History, type Voice } from './history.js';

interface Passage {
  readonly id: string;
  readonly voice: Voice;
  readonly messageId?: string;
  readonly attachments: unknown[];
  text: string;
}

/** Whose words they are. */
export interface Speaker {
  readonly sessionId: string;
  readonly author: Author;
  readonly model?: string;
}

const isText = (block: unknown): boolean => asFields(block).type === 'text' || typeof block === 'string';

export const textIn = (blocks: readonly unknown[], between = ''): string =>
  blocks
    .filter(isText)
    .map((block) => asWords(asFields(block).text ?? block) ?? '')
    .join(between);

/** A file that the user attached is named, not quoted as if it were their words. */
function attachmentsIn(blocks: readonly unknown[], voice: Voice): unknown[] {
  return blocks.flatMap((block) => {
    const { type, resource, name } = asFields(block);
    const { uri, text } = asFields(resource);
    if (block == null || isText(block)) return [];
    const isNamed = type === 'skill' || (voice === 'user' && text !== undefined);
    return isNamed ? { type: 'document', name: uri ?? name } : block;
  });
}

/** A session's messages and thinking. Chunks mostly have no ids: a passage lasts until something else comes. */
export class Prose {
  /** Set while the agent tells again what may be shown already. */
  history?: History;
  lastAnswer = '';
  readonly #writer: TranscriptWriter;
  readonly #speaker: Speaker;
  #open?: Passage;
  /** Some agents repeat the prompt that the client has just sent. */
  #echo?: History;

  constructor(writer: TranscriptWriter, speaker: Speaker) {
    this.#writer = writer;
    this.#speaker = speaker;
  }

  addPrompt(name: string, blocks: readonly unknown[]): void {
    this.close();
    const id = `${this.#speaker.sessionId}:${name}`;
    this.#write({ id, voice: 'user', text: textIn(blocks, '\n'), attachments: attachmentsIn(blocks, 'user') }, false);
    const prompt = this.#writer.item(id);
    this.#echo = new History(prompt ? [prompt] : []);
  }

  addChunk(name: string, voice: Voice, blocks: readonly unknown[], given: unknown): void {
    if (voice !== 'user') this.#echo = undefined;
    const whole = textIn(blocks);
    const known = this.#echo ?? this.history;
    const text = known?.newIn(voice, whole) ?? whole;
    const attachments = this.#echo || (known?.isAhead && !text) ? [] : attachmentsIn(blocks, voice);
    if (!text && attachments.length === 0) return;
    const messageId = asText(given);
    const open = this.#open ?? this.#restored(this.#idFor(name, voice, text, messageId));
    const goesOn = open?.voice === voice && (open.messageId === messageId || !open.messageId || !messageId);
    if (!goesOn) this.close();
    const passage = goesOn
      ? open
      : { id: this.#idFor(name, voice, text, messageId), voice, messageId, text: '', attachments: [] };
    this.#open = passage;
    passage.text += text;
    passage.attachments.push(...attachments);
    this.#write(passage, voice !== 'user');
  }

  /** A message that is given whole replaces its chunks. */
  setMessage(name: string, voice: Voice, blocks: readonly unknown[], given: unknown): void {
    const id = this.#idOf(voice, asText(given) ?? name);
    if (!this.#writer.item(id)) return this.addChunk(name, voice, blocks, given);
    const text = textIn(blocks);
    if (this.#open?.id === id) this.#open.text = text;
    this.#writer.replaceText(id, text);
  }

  close(): void {
    if (this.#open) this.#write(this.#open, false);
    this.#open = undefined;
  }

  endTurn(): void {
    this.close();
    this.#echo = undefined;
  }

  /** A transcript that was saved in the middle of a passage goes on with it, unless the chunk is a replay. */
  #restored(chunkId: string): Passage | undefined {
    const last = this.#writer.items.at(-1);
    if (!last?.id.startsWith(`${this.#speaker.sessionId}:`) || this.#writer.item(chunkId)) return undefined;
    if ((last.kind !== 'message' && last.kind !== 'thinking') || !last.streaming) return undefined;
    return { id: last.id, voice: last.kind === 'message' ? last.from : last.kind, text: last.text, attachments: [] };
  }

  #idOf(voice: Voice, messageId: string): string {
    return `${this.#speaker.sessionId}:${voice}:${messageId}`;
  }

  /** A message may go on after a call, which is then a passage of its own. */
  #idFor(name: string, voice: Voice, text: string, messageId = name): string {
    const shown = this.#writer.item(this.#idOf(voice, messageId));
    const isRetold = !shown || ('text' in shown && (shown.text.startsWith(text) || text.startsWith(shown.text)));
    return this.#idOf(voice, isRetold ? messageId : name);
  }

  #write({ id, voice, text, attachments }: Passage, streaming: boolean): void {
    const { author, model } = this.#speaker;
    if (voice === 'assistant') this.lastAnswer = text;
    const fields = { id, text, streaming, model: voice === 'user' ? undefined : model, ...author };
    if (voice === 'thinking') this.#writer.writeThinking(fields);
    else this.#writer.writeMessage({ ...fields, from: voice, attachments });
  }
}
