/** What a list shows of a session. */
export interface SessionSummary {
  /** It stays the same when the log grows, or is compressed or archived. */
  readonly id: string;
  /** The name of its format, such as `claude-code`. */
  readonly agent: string;
  /** The agent's title for it, or else its first prompt, on one line. Empty if it has neither. */
  readonly title: string;
  /** The working folder, if the agent noted it. */
  readonly cwd: string | undefined;
  /** When its log was last written, as an ISO date. */
  readonly updatedAt: string;
  readonly path: string;
  /** Its last turn has not ended, and it was written to lately. */
  readonly isWorking?: boolean;
}

/** An item of a transcript that shows the text that was searched for. */
export interface SessionMatch {
  readonly itemId: string;
  readonly snippet: string;
}

export interface FoundSession extends SessionSummary {
  readonly matches: readonly SessionMatch[];
}

/** A session came or changed, or a file of one of its subagents did. Without `session`, it went. */
export interface SessionChange {
  readonly id: string;
  readonly session: SessionSummary | undefined;
}
