import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { asText, type Fields } from '../../text/narrow.js';

export interface Message {
  readonly id: string;
  readonly session: Session;
  /** Fixed by its first item. */
  author?: Author;
  /** What `message.updated` last said. `run` never says. */
  info: Fields;
  /** The items that each part became, by the part's id. */
  readonly itemIds: Map<string, string>;
  isRewound?: boolean;
}

export interface Session {
  readonly id: string;
  readonly messages: Map<string, Message>;
  title?: string;
  directory?: string;
  isChild?: boolean;
  /** The message that the source last spoke of, since errors and changes of status name none. */
  current?: Message;
  /** A child session can be resumed. Its nth prompt comes from the nth call that names it. */
  readonly prompts: Set<string>;
  readonly callIds: Set<string>;
}

const agentIdOf = ({ id }: Session, run: number): string => (run > 1 ? `${id}#${run}` : id);

/**
 * The server's stream holds every session. The first to say something, of those that are no child, is the conversation.
 * A child goes under the call that started it, and any other session is shown apart.
 */
export class Sessions {
  readonly #writer: TranscriptWriter;
  readonly #all = new Map<string, Session>();
  #main?: Session;

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
  }

  get(sessionId: unknown): Session {
    const id = asText(sessionId) ?? this.#main?.id ?? '';
    let session = this.#all.get(id);
    if (!session) this.#all.set(id, (session = { id, messages: new Map(), prompts: new Set(), callIds: new Set() }));
    return session;
  }

  message(session: Session, id: string): Message {
    let message = session.messages.get(id);
    if (!message) session.messages.set(id, (message = { id, session, info: {}, itemIds: new Map() }));
    return message;
  }

  describe(info: Fields): Session {
    const session = this.get(info.id);
    session.title = asText(info.title) ?? session.title;
    session.directory = asText(info.directory) ?? session.directory;
    if (asText(info.parentID)) this.#markChild(session);
    return session;
  }

  isMain(session: Session): boolean {
    if (!this.#main && !session.isChild && session.id) {
      this.#main = session;
      this.#writer.cwd = session.directory ?? this.#writer.cwd;
    }
    return session === this.#main || !session.id;
  }

  authorOf(session: Session): Author {
    if (this.isMain(session)) return {};
    const agentId = agentIdOf(session, session.isChild ? session.prompts.size : 1);
    this.#writer.linkAgent(agentId, { title: session.title });
    return { agentId };
  }

  /** Puts a child session under a call. Returns the child's name as an author, if the link is new. */
  link(sessionId: string, callId: string): string | undefined {
    const child = this.get(sessionId);
    if (child.callIds.has(callId)) return undefined;
    this.#markChild(child);
    const agentId = agentIdOf(child, child.callIds.add(callId).size);
    this.#writer.linkAgent(agentId, { callId });
    return agentId;
  }

  /** A stream that was joined late may have begun inside a child. */
  #markChild(session: Session): void {
    session.isChild = true;
    if (session === this.#main) this.#main = undefined;
  }
}
