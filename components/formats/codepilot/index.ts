/** CodePilot: the frames of its event stream, and the blocks in which it stores a message. */
import { toBlocks } from '../../model/content-blocks.js';
import { asFields, asList, asNumber, asText, parseJson, type Fields } from '../../text/narrow.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { isCallBlock, isResultBlock, resultOf, writeBlock } from '../anthropic/blocks.js';
import { proseOf } from '../anthropic/prose.js';
import { tokensOf } from '../anthropic/usage.js';
import type { Format, FormatReader } from '../format.js';
import { FRAMES, isStoredBlock } from './marks.js';
import { EventIds } from '../event-ids.js';

class CodePilotReader implements FormatReader {
  readonly #writer: TranscriptWriter;
  readonly #eventIds = new EventIds();
  readonly #callIds: string[] = [];
  #open?: { readonly kind: 'text' | 'thinking'; readonly id: string; text: string };
  #count = 0;

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
  }

  restart(): void {
    this.#eventIds.restart();
  }

  end(): void {
    this.#open = undefined;
  }

  read(event: Fields): boolean {
    const { type, data, role, content } = event;
    if (typeof data === 'string' && FRAMES.includes(asText(type) ?? '')) this.#readFrame(type, data);
    else if (isStoredBlock(event)) this.#readStored(event, this.#eventIds.name(event.id, event));
    else if (role === 'assistant' && typeof content === 'string' && /^\s*\[/.test(content)) {
      const blocks = asList(parseJson(content));
      if (!blocks.some(isStoredBlock)) return false;
      const id = this.#eventIds.name(event.id, content);
      blocks.forEach((block, index) => this.#readStored(asFields(block), `${id}:${index}`));
    } else return false;
    return true;
  }

  #readFrame(type: unknown, data: string): void {
    if (type === 'text' || type === 'thinking') return this.#addDelta(type, data);
    const fields = asFields(parseJson(data));
    if (type === 'tool_output') return this.#addOutput(fields, data);
    if (type === 'status' || type === 'keep_alive') return;
    if (type !== 'tool_result') this.#closeProse();
    if (type === 'tool_use' || type === 'tool_result') {
      const block = { ...fields, type };
      if (!isStoredBlock(block)) throw new SyntaxError(`the data of a ${type} frame is not JSON with an id`);
      return this.#readStored(block, '');
    }
    if (type === 'error')
      this.#writer.addNotice({
        id: this.#nextId(),
        topic: 'error',
        text: asText(fields.userMessage ?? fields.message) ?? data,
      });
    this.#writer.stop();
    if (type !== 'result') return;
    const costUsd = asNumber(asFields(fields.usage).cost_usd ?? fields.total_cost_usd);
    this.#writer.endTurn({
      id: this.#nextId(),
      durationMs: asNumber(fields.duration_ms),
      ...tokensOf(fields.usage),
      costUsd,
    });
  }

  #addDelta(kind: 'text' | 'thinking', delta: string): void {
    const last = this.#writer.items.at(-1);
    // The app may have added a prompt since.
    const isOvertaken =
      last?.kind === 'message' && last.from === 'user' && this.#open && this.#writer.item(this.#open.id);
    if (!delta) return;
    if (this.#open?.kind !== kind || isOvertaken) this.#closeProse();
    this.#open ??= { kind, id: this.#nextId(), text: '' };
    this.#open.text += delta;
    this.#writeProse(true);
  }

  #writeProse(streaming: boolean): void {
    if (this.#open?.kind === 'text') this.#writer.writeMessage({ ...this.#open, streaming });
    else if (this.#open) this.#writer.writeThinking({ ...this.#open, streaming });
  }

  #closeProse(): void {
    this.#writeProse(false);
    this.#open = undefined;
  }

  #addOutput(fields: Fields, text: string): void {
    const latest = this.#callIds.findLast((id) => this.#writer.calls.get(id)?.status === 'running');
    if (!fields._progress) return this.#writer.appendOutput(latest ?? '', text);
    const seconds = asNumber(fields.elapsed_time_seconds);
    this.#writer.setProgress(asText(fields.tool_use_id) ?? latest ?? '', { durationMs: seconds && seconds * 1000 });
  }

  #readStored(block: Fields, id: string): void {
    if (block.type === 'text') this.#writer.writeMessage({ id, text: proseOf(block) });
    else if (block.type === 'thinking') {
      const phases = proseOf(block).split(/\n+---\n+/);
      phases.forEach((text, index) => this.#writer.writeThinking({ id: `${id}:${index}`, text }));
    } else if (isResultBlock(block)) {
      const result = resultOf(block);
      const media = toBlocks(block.media);
      this.#writer.addResult(
        block.tool_use_id,
        media.length ? { ...result, content: [...toBlocks(result.content), ...media] } : result,
      );
    } else {
      writeBlock(this.#writer, block, {}, id);
      if (isCallBlock(block)) this.#callIds.push(block.id);
    }
  }

  /** Frames have no ids, so a repeated one cannot be told from a new one. */
  #nextId(): string {
    while (this.#writer.item(`frame:${this.#count}`)) this.#count++;
    return `frame:${this.#count++}`;
  }
}

export const codePilot: Format = (writer) => new CodePilotReader(writer);
