/** The format-neutral shapes that a transcript is made of. */

export type Status = 'streaming' | 'awaiting' | 'running' | 'background' | 'done' | 'error' | 'denied' | 'interrupted';

export interface TextBlock {
  readonly type: 'text';
  readonly text: string;
}

/** Holds base64 `data`, a `url`, or neither when the source only names the file. */
export interface MediaBlock {
  readonly type: 'media';
  readonly kind: 'image' | 'audio' | 'video' | 'document';
  readonly mediaType?: string;
  readonly data?: string;
  readonly url?: string;
  readonly name?: string;
}

/** A search hit or a citation. */
export interface SourceBlock {
  readonly type: 'source';
  readonly url?: string;
  readonly title?: string;
  readonly text?: string;
}

/** Structured output, or a block of a kind that is not known. */
export interface DataBlock {
  readonly type: 'data';
  readonly value: unknown;
}

export type ContentBlock = TextBlock | MediaBlock | SourceBlock | DataBlock;

/** Part of a unified diff. Each line starts with a space, `+` or `-`. */
export interface Hunk {
  readonly oldStart: number;
  readonly newStart: number;
  readonly lines: readonly string[];
}

/** What a source knows about a result beyond its content. */
export interface ResultDetails {
  readonly stderr?: string;
  readonly exitCode?: number;
  readonly patch?: readonly Hunk[];
  /** The file did not exist before. */
  readonly created?: boolean;
  readonly totalLines?: number;
  readonly width?: number;
  readonly height?: number;
}

export interface Result {
  /** What the reader should see: wrappers meant for the model are already taken off. */
  readonly content: string | readonly ContentBlock[];
  readonly error: boolean;
  readonly details?: ResultDetails;
}

export type Decision = 'allow' | 'always' | 'deny';

/** Answers by question text. Several choices are joined with ", ". */
export type Answers = Readonly<Record<string, string>>;

export interface Approval {
  readonly requestId: string;
  /** Absent while the request is pending. */
  readonly decision?: Decision | 'cancelled';
  /** The request's own explanation of why it asks. */
  readonly description?: string;
  /** What "Always allow" would grant, in short. Absent when the request suggests no rule. */
  readonly rule?: string;
  /** The source's own form of that rule, to be sent back with the decision. */
  readonly suggestions?: unknown;
  /** Why it was denied. */
  readonly reason?: string;
  readonly answers?: Answers;
}

export interface Message {
  readonly kind: 'message';
  readonly id: string;
  readonly from: 'user' | 'assistant';
  readonly text: string;
  readonly streaming: boolean;
  /** Images, files and cited sources. */
  readonly attachments?: readonly ContentBlock[];
}

export interface Thinking {
  readonly kind: 'thinking';
  readonly id: string;
  readonly text: string;
  readonly streaming: boolean;
  /** The provider redacted it, or sent it with no text. */
  readonly withheld?: boolean;
  readonly durationMs?: number;
}

export interface Call {
  readonly kind: 'call';
  readonly id: string;
  readonly name: string;
  /** As much as has arrived. A new value after each change, never the old one altered. */
  readonly input: unknown;
  readonly status: Status;
  /** The call whose subagent made this one. */
  readonly parentId?: string;
  readonly result?: Result;
  /** Live output so far. */
  readonly output?: string;
  readonly approval?: Approval;
  readonly durationMs?: number;
  /** What its subagent did, without the prompt that `input` already holds. */
  readonly items: readonly Item[];
}

/** A result whose call has not turned up. */
export interface UnmatchedResult {
  readonly kind: 'result';
  readonly id: string;
  readonly callId: string;
  readonly result: Result;
}

/** A subagent's work that belongs to no known call. */
export interface DetachedActivity {
  readonly kind: 'activity';
  readonly id: string;
  readonly title?: string;
  readonly items: readonly Item[];
}

export type NoticeTopic = 'error' | 'retry' | 'interrupt' | 'compaction' | 'command' | 'task' | 'context' | 'info';

/** Something that happened around the conversation, in neither party's words. */
export interface Notice {
  readonly kind: 'notice';
  readonly id: string;
  /** The elements name the topic in the reader's language, so `text` holds only the source's words and may be empty. */
  readonly topic: NoticeTopic;
  readonly text: string;
}

/** A content block of a kind that is not known. */
export interface UnknownBlock {
  readonly kind: 'data';
  readonly id: string;
  readonly label: string;
  readonly value: unknown;
}

/** Closes a turn. Each figure covers this turn alone. */
export interface TurnEnd {
  readonly kind: 'turn-end';
  readonly id: string;
  readonly durationMs?: number;
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly costUsd?: number;
}

/** An item keeps its identity and its `id`, which is unique in the transcript, while its fields change. */
export type Item = Message | Thinking | Call | UnmatchedResult | DetachedActivity | Notice | UnknownBlock | TurnEnd;

/** An item that holds a list of items of its own. */
export type Owner = Call | DetachedActivity;

export interface Problem {
  readonly line?: number;
  readonly message: string;
}

export type Change =
  /** `item` is now the last of its owner's items, or of the transcript's. It may bring items of its own. */
  | { readonly type: 'append'; readonly item: Item; readonly owner?: Owner }
  /** Streamed text, input or output grew, and nothing else changed. */
  | { readonly type: 'delta'; readonly item: Item }
  | { readonly type: 'update'; readonly item: Item }
  /** Items left this list, or entered it anywhere but at its end. */
  | { readonly type: 'rearrange'; readonly owner?: Owner }
  /** `problems`, `cwd`, `reading` or `ended` changed. */
  | { readonly type: 'state' };
