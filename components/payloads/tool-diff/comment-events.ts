import type { DiffComment } from '../../queries/comments.js';

/** The reader saved a comment: a new one, or another text for the one with this `id`. */
export class CommentEvent extends CustomEvent<DiffComment> {
  constructor(comment: DiffComment) {
    super('tb-comment', { detail: comment, bubbles: true, composed: true });
  }

  get id(): string {
    return this.detail.id;
  }

  get path(): string {
    return this.detail.path;
  }

  get line(): number | undefined {
    return this.detail.line;
  }

  get endLine(): number | undefined {
    return this.detail.endLine;
  }

  get side(): 'old' | 'new' {
    return this.detail.side;
  }

  get code(): string | undefined {
    return this.detail.code;
  }

  get text(): string {
    return this.detail.text;
  }

  get callId(): string | undefined {
    return this.detail.callId;
  }
}

/** The reader deleted a comment. */
export class CommentDeleteEvent extends CustomEvent<DiffComment> {
  constructor(comment: DiffComment) {
    super('tb-comment-delete', { detail: comment, bubbles: true, composed: true });
  }

  get id(): string {
    return this.detail.id;
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'tb-comment': CommentEvent;
    'tb-comment-delete': CommentDeleteEvent;
  }
}
