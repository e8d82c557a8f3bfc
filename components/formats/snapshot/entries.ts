/** What a list of messages says of each item, in no format's own terms. */
import type { CallFields, ResultFields, Verdict } from '../../model/call-ledger.js';
import type { Approval, Circumstances, Item, Message, NoticeTopic } from '../../model/items.js';
import type { Author } from '../../model/nesting.js';
import { withMcpParsed } from '../../model/tool-output.js';
import type { TextFields, TranscriptWriter } from '../../model/writer.js';
import { isSameValue } from '../../text/same-value.js';

export interface MessageEntry extends Omit<TextFields, 'id'> {
  readonly kind: 'message';
  readonly from: Message['from'];
  readonly attachments?: readonly unknown[];
}

export interface ThinkingEntry extends Omit<TextFields, 'id'> {
  readonly kind: 'thinking';
}

export interface CallEntry extends Omit<CallFields, 'id'> {
  readonly kind: 'call';
  readonly sourceId: string;
  /** All of a streaming input so far, as JSON text. */
  readonly json?: string;
  /** Live output so far. */
  readonly output?: string;
  readonly request?: Omit<Approval, keyof Verdict>;
  readonly verdict?: Verdict;
  /** Someone else is to run it. */
  readonly handedOver?: boolean;
  /** The conversation went on while it was unfinished. */
  readonly overtaken?: boolean;
}

/** Belongs to the nearest call before it that has this `sourceId`. */
export interface ResultEntry extends ResultFields {
  readonly kind: 'result';
  readonly sourceId: string;
}

export interface NoticeEntry extends Author, Circumstances {
  readonly kind: 'notice';
  readonly topic: NoticeTopic;
  readonly text: string;
}

export interface DataEntry extends Author, Circumstances {
  readonly kind: 'data';
  readonly label: string;
  readonly value: unknown;
}

/** `key` names the entry in every list that holds it. It becomes the id of a new item, unless that is a call. */
export type Entry = { readonly key: string } & (
  MessageEntry | ThinkingEntry | CallEntry | ResultEntry | NoticeEntry | DataEntry
);

export const isPrompt = (value: Entry | Item): boolean => value.kind === 'message' && value.from === 'user';

/** What an item stays for as long as it lives, however its content is edited. */
export function sortOf(value: Entry | Item): string {
  if (value.kind === 'call') return `call ${value.name}`;
  if (value.kind === 'data') return `data ${value.label}`;
  return value.kind === 'message' ? value.from : value.kind;
}

/** A list may give one id to several messages. Only an entry that says the very same again is a repeat. */
export function withOwnKeys(entries: readonly Entry[]): Entry[] {
  const uses = new Map<string, { readonly count: number; readonly entry: Entry }>();
  return entries.flatMap((entry) => {
    const { count = 0, entry: earlier } = uses.get(entry.key) ?? {};
    if (isSameValue(earlier, entry)) return [];
    uses.set(entry.key, { count: count + 1, entry });
    return count ? { ...entry, key: `${entry.key}#${count}` } : entry;
  });
}

/** Marks the calls that a later prompt has left without a result. */
export function withOvertaken(entries: readonly Entry[]): Entry[] {
  const lastPrompt = entries.findLastIndex(isPrompt);
  const answered = new Set<string>();
  const marked = entries.toReversed().map((entry, back) => {
    if (entry.kind === 'result') answered.add(entry.sourceId);
    const isLeft = entry.kind === 'call' && !answered.delete(entry.sourceId) && entries.length - back <= lastPrompt;
    return isLeft ? { ...entry, overtaken: true } : entry;
  });
  return marked.reverse();
}

function writeCall(writer: TranscriptWriter, id: string, entry: CallEntry): void {
  writer.writeCall({ ...entry, id });
  if (entry.json) writer.appendInput(id, entry.json);
  if (entry.request) writer.requestApproval(id, entry.request);
  if (entry.verdict) writer.decide(id, entry.verdict);
  if (entry.output !== undefined) writer.setProgress(id, { output: entry.output });
  if (entry.handedOver) writer.handOver(id);
  const call = writer.calls.get(id);
  if (!call || !entry.overtaken) return;
  if (call.status === 'running' && entry.handedOver) writer.leaveUnanswered(id);
  else writer.cutOff(call);
}

/** For a result, `id` is its call's. */
export function writeEntry(writer: TranscriptWriter, id: string, entry: Entry): void {
  if (entry.kind === 'message') writer.writeMessage({ ...entry, id });
  else if (entry.kind === 'thinking') writer.writeThinking({ ...entry, id });
  else if (entry.kind === 'call') writeCall(writer, id, entry);
  else if (entry.kind === 'result') writer.addResult(id, { ...entry, content: withMcpParsed(entry.content) });
  else if (entry.kind === 'notice') writer.addNotice({ ...entry, id });
  else writer.writeData({ ...entry, id });
}
