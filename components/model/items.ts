/** The format-neutral shapes that a transcript is made of. */
import type { Wording } from '../language/wording.js';
import type { Hunk } from '../text/hunks.js';
import type { Action } from './action.js';
import type { Form, FormValues } from './form.js';

/**
 * `interrupted` is for what was cut off. `unanswered` is for a call that was handed to someone else (the client, an
 * approver, a background job) by a source that ended without saying how it went. `queued` is for a call that may run
 * but waits for the answer to another's request, and `skipped` for one that is known never to have run, though nobody
 * refused it.
 */
export type Status =
  | 'streaming'
  | 'awaiting'
  | 'queued'
  | 'running'
  | 'background'
  | 'done'
  | 'error'
  | 'denied'
  | 'skipped'
  | 'interrupted'
  | 'unanswered';

/** `waiting` is for the reader's answer to a request. Background work alone leaves a run `idle`. */
export type RunStatus = 'idle' | 'working' | 'waiting';

/** What an item keeps of its circumstances, each only where the source gives it. */
export interface Circumstances {
  /** Epoch milliseconds. */
  readonly startedAt?: number;
  /** Epoch milliseconds. */
  readonly endedAt?: number;
  readonly model?: string;
  /** The app's or the provider's own data, as it was given. */
  readonly metadata?: unknown;
}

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
  /** For a citation: the offsets in its message's text at which the passages that cite it end. */
  readonly citedAt?: readonly number[];
}

/** Structured output, or a block of a kind that is not known. */
export interface DataBlock {
  readonly type: 'data';
  readonly value: unknown;
}

export type ContentBlock = TextBlock | MediaBlock | SourceBlock | DataBlock;

/** What a source knows about a result beyond its content. */
export interface ResultDetails {
  readonly stderr?: string;
  readonly exitCode?: number;
  /** The source does not say whether it succeeded, so the call is `done` with no mark of success. */
  readonly successUnknown?: boolean;
  readonly patch?: readonly Hunk[];
  /** The file did not exist before. */
  readonly created?: boolean;
  readonly totalLines?: number;
  readonly width?: number;
  readonly height?: number;
  /** An MCP result's `structuredContent`. */
  readonly structuredContent?: unknown;
  /** An MCP result's `_meta`. */
  readonly _meta?: unknown;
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

/** One of the answers that a request lists. */
export interface ApprovalOption {
  /** The source's own name for it, to be sent back. */
  readonly id: string;
  readonly decision: Decision;
  /** The source's own words for it. Without them the decision is named in the reader's language. */
  readonly label?: string;
  /** `label` as a key with values, if the words are ours. */
  readonly wording?: Wording;
}

export interface Approval {
  readonly requestId: string;
  /** Absent while the request is pending, and `unknown` if the source says only that it is over. */
  readonly decision?: Decision | 'cancelled' | 'unknown';
  /** The request's own explanation of why it asks. */
  readonly description?: string | undefined;
  /** A danger that the request points out. */
  readonly warning?: string | undefined;
  /** The path that the call may not touch without leave. */
  readonly blockedPath?: string | undefined;
  /** The only answers that the request takes. Without a list: allow, deny, and "Always allow" if there is a `rule`. */
  readonly options?: readonly ApprovalOption[] | undefined;
  /** The reply has no place for a reason, so none is asked for. */
  readonly noReason?: boolean | undefined;
  /** The source goes on only when all its requests are answered. Until then an allowed call is `queued`. */
  readonly waitsForAll?: boolean | undefined;
  /** The `id` of the option that was chosen. */
  readonly optionId?: string;
  /** What "Always allow" would grant, in short. Absent when the request suggests no rule. */
  readonly rule?: string | undefined;
  /** `rule` as a key with values, if the words are ours. */
  readonly wording?: Wording | undefined;
  /** The source's own form of that rule, to be sent back with the decision. */
  readonly suggestions?: unknown;
  /** Why it was allowed or denied. */
  readonly reason?: string;
  readonly answers?: Answers;
  /** It asks for values or for a visit to an address. `allow` accepts, `deny` declines, and the reader may cancel. */
  readonly form?: Form | undefined;
  /** The call is nothing but its form, so it is done once that is accepted. */
  readonly endsCall?: boolean | undefined;
  /** What the form was filled in with. */
  readonly values?: FormValues;
}

export interface Message extends Circumstances {
  readonly kind: 'message';
  readonly id: string;
  readonly from: 'user' | 'assistant';
  readonly text: string;
  readonly streaming: boolean;
  /** It was still streaming when the app called `stop` or `end`. */
  readonly stopped?: boolean;
  /** Images, files and cited sources. */
  readonly attachments?: readonly ContentBlock[];
}

export interface Thinking extends Circumstances {
  readonly kind: 'thinking';
  readonly id: string;
  readonly text: string;
  readonly streaming: boolean;
  /** The provider redacted it, or sent it with no text. */
  readonly withheld?: boolean;
  readonly durationMs?: number;
}

export interface Call extends Circumstances {
  readonly kind: 'call';
  readonly id: string;
  readonly name: string;
  /** As much as has arrived; one with hundreds of entries grows in steps. A new value after each change, never the old one altered. */
  readonly input: unknown;
  /** What the call means: as its source says, or else as its name and input suggest. */
  readonly action: Action;
  /** The source's own id, where it gave one id to several calls and this one had to take another. */
  readonly sourceId?: string;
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

/** Work that stands apart from the conversation: a subagent's that belongs to no known call, or a rewound turn. */
export interface DetachedActivity {
  readonly kind: 'activity';
  readonly id: string;
  readonly title?: string;
  /** The user went back to before these items. */
  readonly rewound?: boolean;
  readonly items: readonly Item[];
}

export type NoticeTopic =
  | 'error'
  | 'retry'
  | 'interrupt'
  | 'compaction'
  | 'command'
  | 'task'
  | 'context'
  | 'info'
  | 'agent-message'
  | 'limit'
  | 'refusal'
  | 'reset';

/** Something that happened around the conversation, in neither party's words. */
export interface Notice extends Circumstances {
  readonly kind: 'notice';
  readonly id: string;
  /** The elements name the topic in the reader's language, so `text` holds only the source's words and may be empty. */
  readonly topic: NoticeTopic;
  readonly text: string;
  /** `text` as a key with values, if the words are ours. */
  readonly wording?: Wording;
  /** Who wrote an `agent-message`. */
  readonly sender?: string;
}

/** An item of the app's own, or a content block of a kind that is not known. */
export interface DataItem extends Circumstances {
  readonly kind: 'data';
  readonly id: string;
  readonly label: string;
  readonly value: unknown;
}

/** What some work took. All the figures cover the same work. */
export interface Usage {
  /** All that the model read, from the cache too. */
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  /** The part of `inputTokens` that came from the cache. */
  readonly cachedTokens?: number;
  readonly costUsd?: number;
}

/** Closes a turn. Each figure covers this turn alone. */
export interface TurnEnd extends Circumstances, Usage {
  readonly kind: 'turn-end';
  readonly id: string;
  readonly durationMs?: number;
  /** The same figures for each model, where the source gives them so. */
  readonly byModel?: Readonly<Record<string, Usage>>;
}

/** An item keeps its identity and its `id`, which is unique in the transcript, while its fields change. */
export type Item = Message | Thinking | Call | UnmatchedResult | DetachedActivity | Notice | DataItem | TurnEnd;

/** An item that holds a list of items of its own. */
export type Owner = Call | DetachedActivity;

/** Something that could not be read. */
export interface Problem {
  /** The name of what was being read: as given to `read`, or a `File`'s, or a `Response`'s address. */
  readonly source?: string;
  /** The line of that source, counted from 1. */
  readonly line?: number;
  readonly message: string;
  /** `message` as a key with values, if the words are ours. */
  readonly wording?: Wording;
  /** At the end of a list that is cut short: how many more lines of this source were skipped. */
  readonly unlistedLines?: number;
}

/** A command that the user can type after a slash. */
export interface Command {
  readonly name: string;
  readonly description?: string;
}

/** What run this is. Each field is there only if the source gives it. */
export interface About {
  readonly title?: string;
  /** Its format's name, such as `claude-code`, or the name that an ACP agent gives itself. */
  readonly agent?: string;
  readonly sessionId?: string;
  /** The Git branch. */
  readonly branch?: string;
  readonly commands?: readonly Command[];
}

export type Change =
  /** `item` is now the last of its owner's items, or of the transcript's. It may bring items of its own. */
  | { readonly type: 'append'; readonly item: Item; readonly owner?: Owner }
  /** Streamed text, input or output grew, and nothing else changed. */
  | { readonly type: 'delta'; readonly item: Item }
  | { readonly type: 'update'; readonly item: Item }
  /** Items left this list, or entered it anywhere but at its end. */
  | { readonly type: 'rearrange'; readonly owner?: Owner }
  /** `status`, `problems`, `cwd`, `about`, `reading`, `ended` or the usage changed. */
  | { readonly type: 'state' };
