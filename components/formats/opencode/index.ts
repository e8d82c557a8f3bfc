/** Importing this lets every transcript read opencode: `run --format json`, the server's events, and `export`. */
import { asFields, asList, asText, asTime, isFields, type Fields } from '../../text/narrow.js';
import { ReaderPart } from '../conversation/conversation.js';
import type { FormatReader } from '../format.js';
import { ANY_ID, type Logs } from '../logs.js';
import { registerFormat } from '../registry.js';
import { answeredIn, isAnswer, isNextMessage, isOpencode } from './marks.js';
import { Messages } from './messages.js';
import { NextEvents } from './next-events.js';
import { oldestFirst } from './next-messages.js';
import { Requests } from './requests.js';
import { Reverts, Sessions, type Session } from './sessions.js';

/** opencode keeps its sessions in a store of its own. A log is what `opencode export` writes of one. */
const logs: Logs = {
  homes(env, home) {
    const data = `${env.XDG_DATA_HOME || `${home}/.local/share`}/opencode`;
    const own = env.OPENCODE_DB === ':memory:' ? undefined : env.OPENCODE_DB;
    if (!own) return [{ path: data, names: /^opencode(?:-[\w.-]+)?\.db$/, depth: 0 }];
    return [{ path: /^(?:[a-z]:)?[\\/]/i.test(own) ? own : `${data}/${own}`, names: /^$/, depth: 0 }];
  },
  identify(record) {
    if (!isFields(record.info) || !('messages' in record)) return undefined;
    const { id, parentID, time } = record.info;
    const parentId = asText(parentID);
    const startedAt = asTime(asFields(time).created);
    return { sessionId: asText(id), isSubagent: parentId !== undefined, parentId, startedAt };
  },
  ties: { sessionID: ANY_ID },
};

const NEXT = 'session.next.';

/** Tells opencode's forms apart, and hands on what they hold. */
class OpencodeReader extends ReaderPart implements FormatReader {
  readonly #sessions = new Sessions(this.writer);
  readonly #messages = new Messages(this.writer, this.#sessions);
  readonly #requests = new Requests(this.writer, this.#sessions);
  readonly #reverts = new Reverts(this.writer);
  readonly #next = new NextEvents(this.writer, this.#messages, this.#reverts);

  readList(messages: readonly Fields[]): boolean {
    return messages.every(isNextMessage) && this.read({ messages });
  }

  read(event: Fields): boolean {
    if (isAnswer(event)) return this.#readAnswer(event);
    // The stream of all projects also carries a copy of each event for replication.
    if (!isOpencode(event)) return asFields(event.payload).type === 'sync';
    if ('messages' in event) this.#readExport(event);
    else if (isNextMessage(event)) this.#next.readMessage(event, this.#sessions.get(undefined));
    else if ('info' in event) this.#readMessage(event);
    else if (isFields(event.part)) this.#messages.readPart(event.part, event.timestamp);
    else if (event.type === 'error') this.#readFailure(this.#sessions.get(event.sessionID), event.error);
    else if (!this.#requests.readPending(event)) this.#readServerEvent(asFields(event.payload ?? event), event);
    return true;
  }

  #readAnswer(answer: Fields): boolean {
    const held = answeredIn(answer);
    if (!held.every(isOpencode)) return false;
    if (held.length && this.readList(held)) return true;
    // A question has one shape in both APIs, but only the newer puts its own answers under `data`.
    const isV2 = !('response' in answer) || isAnswer(asFields(answer.data));
    for (const each of held) if (!this.#requests.readPending(each, isV2)) this.read(each);
    return true;
  }

  #readFailure(session: Session, error: unknown): void {
    this.#messages.readError(session, error);
    this.#messages.stop(session);
  }

  #readExport({ info, messages }: Fields): void {
    const session = this.#sessions.describe(asFields(info));
    for (const message of oldestFirst(asList(messages).map(asFields))) {
      if (isNextMessage(message)) this.#next.readMessage(message, session);
      else this.#readMessage(message);
    }
    if (info === undefined) return;
    // After a refusal, the last message ends in a call and nothing follows.
    const { id = '', info: last } = session.current ?? {};
    if (asFields(last?.time).completed && this.writer.progress.isAt(id)) this.writer.closeTurn('paused');
    this.#reverts.stage(session, asFields(info).revert);
  }

  #readMessage(message: Fields): void {
    const info = asFields(message.info);
    const session = this.#sessions.get(info.sessionID);
    session.isToldWhole = true;
    this.#messages.readInfo(session, info);
    for (const part of asList(message.parts)) this.#messages.readPart(asFields(part));
    this.#messages.readEnding(session, info);
  }

  #readServerEvent({ id, type, properties, data }: Fields, envelope: Fields): void {
    const event = asFields(properties ?? data);
    const session = this.#sessions.get(event.sessionID);
    if (typeof id === 'string' && !this.writer.replays.isNew(id)) return;
    const name = asText(type) ?? '';
    const api = name.includes('.v2.') ? 'v2' : 'current';
    switch (name.replace('.v2.', '.')) {
      case 'session.created':
      case 'session.updated':
        return this.#reverts.stage(this.#sessions.describe(asFields(event.info)), asFields(event.info).revert);
      case 'session.status':
        return this.#readStatus(session, asFields(event.status));
      case 'session.idle':
        return this.#messages.stop(session);
      case 'session.error':
        return this.#messages.readError(session, event.error);
      case 'message.updated':
        return this.#readMessage(event);
      case 'message.part.updated':
        return this.#messages.readPart(asFields(event.part));
      case 'message.part.delta':
        return this.#messages.readDelta(event);
      case 'message.removed':
      case 'message.part.removed':
        return this.#remove(session, event);
      case 'permission.updated':
        return this.#requests.askPermission(event, 'legacy', envelope);
      case 'permission.asked':
        return this.#requests.askPermission(event, api, envelope);
      case 'permission.replied':
        return this.#requests.readPermissionReply(event);
      case 'question.asked':
        return this.#requests.askQuestion(event, api, envelope);
      case 'question.replied':
        return this.#requests.readAnswers(event);
      case 'question.rejected':
        return this.#requests.readDismissal(event);
    }
    if (name.startsWith(NEXT)) this.#next.read(name.slice(NEXT.length), event, session);
    // The rest is bookkeeping. `todo.updated`, `session.diff`, `session.compacted`, `command.executed` and `file.edited`
    // repeat what parts say. `session.deleted` undoes no work. These are about the server: `catalog`, `file.watcher`,
    // `global`, `installation`, `integration`, `lsp`, `mcp`, `models-dev`, `plugin`, `project`, `pty`, `reference`,
    // `server`, `tui`, `vcs`, `workspace` and `worktree`.
  }

  #readStatus(session: Session, { type, attempt, message }: Fields): void {
    if (type === 'idle') this.#messages.stop(session);
    else if (type === 'busy') this.#messages.start(session);
    else if (type === 'retry') this.#messages.readRetry(session, attempt, message);
  }

  #remove(session: Session, { messageID, partID }: Fields): void {
    const message = session.messages.get(asText(messageID) ?? '');
    const partId = asText(partID);
    if (!message || (partID !== undefined && partId === undefined)) return;
    if (partId === undefined || message.isRewound || !this.#messages.removeFromPrompt(message, partId))
      this.#reverts.remove(message, partId);
  }
}

registerFormat({ name: 'opencode', marks: isOpencode, reader: (writer) => new OpencodeReader(writer), logs });

export { toOpencodeReply, type OpencodeReply } from './requests.js';
