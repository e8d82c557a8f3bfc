import type { ListedSession } from '../../queries/session-lines.js';

export interface OpenSessionDetail {
  id: string;
  /** The entry, as it was given. */
  session: ListedSession;
  /** For a search hit, the item that holds the match. */
  itemId?: string;
}

/** The reader wants to see a session. */
export class OpenSessionEvent extends CustomEvent<OpenSessionDetail> {
  constructor(detail: OpenSessionDetail) {
    super('tb-open-session', { detail, bubbles: true, composed: true });
  }

  get id(): string {
    return this.detail.id;
  }

  get session(): ListedSession {
    return this.detail.session;
  }

  get itemId(): string | undefined {
    return this.detail.itemId;
  }
}

/** The reader has picked two sessions to compare. */
export class CompareSessionsEvent extends CustomEvent<{ ids: [string, string] }> {
  constructor(ids: [string, string]) {
    super('tb-compare-sessions', { detail: { ids }, bubbles: true, composed: true });
  }

  /** In the order in which they were picked. */
  get ids(): [string, string] {
    return this.detail.ids;
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'tb-compare-sessions': CompareSessionsEvent;
    'tb-open-session': OpenSessionEvent;
  }
}
