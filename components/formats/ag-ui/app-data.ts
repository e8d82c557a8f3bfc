import type { TranscriptWriter } from '../../model/writer.js';
import { asText, type Fields } from '../../text/narrow.js';
import type { Conversation } from '../snapshot/conversation.js';
import { agentOf, metadataOf, timeOf } from './event-fields.js';
import { patched } from './json-patch.js';

/** The events that an app draws itself: activities, which patches keep up to date, and custom events. */
export class AppData {
  readonly #writer: TranscriptWriter;
  readonly #conversation: Conversation;
  /** What each activity held when a run first touched it. A replay of the run starts from there, or it would patch twice. */
  readonly #before = new Map<string, unknown>();
  readonly #touched = new Set<string>();
  #customCount = 0;
  #runId = '';

  constructor(writer: TranscriptWriter, conversation: Conversation) {
    this.#writer = writer;
    this.#conversation = conversation;
  }

  startRun(runId: string): void {
    this.#runId = runId;
    this.#customCount = 0;
    this.#touched.clear();
  }

  readCustom(event: Fields): void {
    const label = asText(event.name) ?? '';
    const id = this.#conversation.accompany(`run:${this.#runId}:${label}:${this.#customCount++}`);
    const { value, metadata } = event;
    this.#writer.writeData({ id, label, value, metadata, agentId: agentOf(event), startedAt: timeOf(event) });
  }

  /** Throws if a patch does not fit, and leaves the activity as it was. */
  readActivity(event: Fields): void {
    const key = asText(event.messageId) ?? '';
    const item = this.#writer.item(this.#conversation.idFor(key));
    const name = `${this.#runId} ${key}`;
    const shown = item?.kind === 'data' ? item.value : undefined;
    if (!this.#before.has(name)) this.#before.set(name, shown);
    const held = this.#touched.has(key) ? shown : this.#before.get(name);
    const isPatch = event.type === 'ACTIVITY_DELTA';
    if (isPatch && held === undefined) return;
    const value = isPatch
      ? patched(held, event.patch)
      : event.replace === false
        ? (held ?? event.content)
        : event.content;
    this.#touched.add(key);
    const fields = { agentId: agentOf(event), startedAt: timeOf(event), metadata: metadataOf(event, item) };
    this.#conversation.write({ kind: 'data', key, label: asText(event.activityType) ?? '', value, ...fields });
  }
}
