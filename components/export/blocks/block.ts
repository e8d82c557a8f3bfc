/**
 * A run as a document of a few plain shapes, which is written as Markdown. Every text in it is
 * untrusted, and every `href` has been checked.
 */
import type { Figure } from '../../queries/figures.js';
import type { MediaBlock, Status } from '../../model/items.js';

export type Span =
  | string
  | { readonly type: 'code'; readonly text: string }
  /** A named character reference, such as `copy`. Whatever reads the output has the table of names. */
  | { readonly type: 'entity'; readonly name: string }
  | { readonly type: 'strong' | 'em' | 'del' | 'sup' | 'small'; readonly spans: readonly Span[] }
  | { readonly type: 'link'; readonly href: string; readonly spans: readonly Span[] };

/** The one line that stands for a block. */
export interface Line {
  readonly label: string;
  readonly summary?: string;
  readonly summaryKind?: 'code' | 'path';
  readonly figures?: readonly Figure[];
  /** `unknown` is for a call that is done, and not known to have succeeded. */
  readonly status?: { readonly name: Status | 'unknown'; readonly word: string };
}

/** A line that opens onto its `blocks`, if it has any. */
export interface Section {
  readonly type: 'section';
  /** `nested` work hangs from a rule. */
  readonly role?: 'nested';
  readonly line: Line;
  /** Shown under the line: the start of what a subagent was asked. */
  readonly prompt?: string;
  readonly open: boolean;
  readonly blocks: readonly Block[];
}

export interface Speech {
  readonly type: 'speech';
  readonly from: 'user' | 'assistant';
  /** Stands above a prompt, since Markdown has no other way to set one apart. */
  readonly title?: string;
  readonly time?: number;
  readonly blocks: readonly Block[];
}

export interface Code {
  readonly type: 'code';
  readonly text: string;
  readonly language?: string;
}

export interface ListItem {
  /** Set for a task or a choice. */
  readonly checked?: boolean;
  readonly blocks: readonly Block[];
}

export interface Table {
  readonly type: 'table';
  readonly align: readonly ('left' | 'center' | 'right' | null)[];
  /** The first is the header. */
  readonly rows: readonly (readonly (readonly Span[])[])[];
}

export type Block =
  | Section
  | Speech
  | Code
  | Table
  | { readonly type: 'paragraph'; readonly spans: readonly Span[] }
  | { readonly type: 'heading'; readonly depth: number; readonly spans: readonly Span[] }
  | { readonly type: 'quote'; readonly blocks: readonly Block[] }
  | { readonly type: 'list'; readonly start?: number; readonly items: readonly ListItem[] }
  | { readonly type: 'rule' }
  /** Each line starts with a space, `+`, `-` or `@@`. */
  | { readonly type: 'diff'; readonly lines: readonly string[] }
  | { readonly type: 'media'; readonly media: MediaBlock; readonly name: string };

export const paragraph = (...spans: Span[]): Block => ({ type: 'paragraph', spans });

/** A moment in UTC, since the reader's time zone is not known. Nothing, if it is no date. */
export function momentOf(epochMs: number | undefined): { iso: string; clock: string; whole: string } | undefined {
  const date = new Date(epochMs || NaN);
  if (Number.isNaN(date.getTime())) return undefined;
  const iso = date.toISOString();
  const [day = '', time = ''] = iso.split('T');
  const clock = time.slice(0, 'hh:mm'.length);
  return { iso, clock, whole: `${day} ${clock} UTC` };
}
