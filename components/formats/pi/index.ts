/** Importing this lets every transcript read pi: saved sessions, and `--mode json`. */
import { asFields, asText, asTime, isFields, wordsIn, type Fields } from '../../text/narrow.js';
import { ReaderPart } from '../conversation/conversation.js';
import type { FormatReader } from '../format.js';
import type { Logs } from '../logs.js';
import { registerFormat } from '../registry.js';
import { Branches } from './branches.js';
import { isHeader, isPi } from './marks.js';
import { Messages } from './messages.js';
import { Stream } from './stream.js';

/** The entries that stand for a message, and hold its fields themselves. */
const ROLE_OF_ENTRY = new Map<unknown, string>([
  ['compaction', 'compactionSummary'],
  ['branch_summary', 'branchSummary'],
  ['custom_message', 'custom'],
]);

/** Version 1 has only these, and no tree. */
const FIRST_ENTRIES = /^(?:message|compaction|model_change|thinking_level_change)$/;

class PiReader extends ReaderPart implements FormatReader {
  readonly #messages = new Messages(this.writer);
  readonly #branches = new Branches(this.writer);
  readonly #stream = new Stream(this.writer, this.#messages);

  /** The Messages API has an event of this name, whose message has an id. */
  keeps({ type, message }: Fields): boolean {
    return type === 'message_start' && !('id' in asFields(message));
  }

  read(event: Fields): boolean {
    const { type, id, parentId } = event;
    if (type === 'session') this.#readHeader(event);
    else if (typeof id === 'string' && 'parentId' in event) this.#branches.add(id, parentId, () => this.#write(event));
    else if (FIRST_ENTRIES.test(wordsIn(type))) this.#write(event);
    else if (type === 'entry_appended') this.#write(asFields(event.entry));
    else if (type === undefined && 'role' in event && 'timestamp' in event) this.#stream.readMessage(event);
    else if (!this.#stream.read(event)) return false;
    if (!this.writer.about.agent) this.writer.describe({ agent: 'pi' });
    return true;
  }

  /** Of logs that were joined, the first names the run. */
  #readHeader({ id, cwd }: Fields): void {
    this.#branches.restart();
    this.writer.cwd ??= asText(cwd);
    this.writer.describe({ sessionId: this.writer.about.sessionId ?? id });
  }

  /** Returns the ids of a saved entry's items. */
  #write(entry: Fields): string[] {
    if (entry.type === 'session_info') this.writer.describe({ title: entry.name });
    if (entry.type === 'usage') this.#messages.addUsageApart(`usage:${wordsIn(entry.id)}`, entry);
    const role = ROLE_OF_ENTRY.get(entry.type);
    const message = role ? { ...entry, role, timestamp: asTime(entry.timestamp) } : entry.message;
    if (!isFields(message)) return [];
    return this.#messages.write(this.#messages.keyOf(message, entry), message, asTime(entry.timestamp));
  }
}

const logs: Logs = {
  homes(env, home) {
    const path = env.PI_CODING_AGENT_SESSION_DIR || `${env.PI_CODING_AGENT_DIR || `${home}/.pi/agent`}/sessions`;
    return [{ path: path.replace(/^~(?=\/)/, () => home), names: /\.jsonl$/, depth: 1 }];
  },
  titleMarks: () => ['"session_info"'],
  identify: (record) =>
    isHeader(record) ? { sessionId: asText(record.id), startedAt: asTime(record.timestamp) } : undefined,
  // A subagent's messages are in its parent's log.
  nearby: () => Promise.resolve([]),
};

registerFormat({ name: 'pi', marks: isPi, logs, reader: (writer) => new PiReader(writer) });
