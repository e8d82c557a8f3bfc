/** The blocks under a root, in reading order, whether they are written by hand or held by a feed's transcript. */
import { placeOf } from '../context/place.js';
import type { Kind } from '../context/view.js';
import { disclosureOf } from '../elements/disclosure.js';
import { settled } from '../elements/settled.js';
import type { TranscriptFeed } from '../elements/transcript-feed/transcript-feed.js';
import { isHiddenItem } from '../rows/row.js';
import type { Item, Result, Status } from '../transcript/items.js';

/** What a block holds. */
export interface Contents {
  readonly text?: string;
  readonly input?: unknown;
  readonly result?: Result;
  readonly output?: string;
}

export interface Entry {
  /** The item or the element. It stays the same while the transcript grows. */
  readonly subject: object;
  readonly contents: Contents;
  readonly callId?: string;
  readonly status?: Status;
  readonly isHidden: boolean;
  /** Opens the block and the path to it, and gives its element once that is drawn. */
  reveal(): Promise<Element | undefined>;
}

const BLOCKS = 'tool-call, tool-result, thinking-row, transcript-message, transcript-feed';

async function open(element: Element | undefined): Promise<Element | undefined> {
  if (!element) return undefined;
  const disclosure = disclosureOf(element);
  if (!disclosure?.open) disclosure?.choose(true);
  for (const { host } of placeOf(element)?.ancestors ?? []) {
    if (host.localName !== 'tool-call') disclosureOf(host)?.choose(true);
  }
  await settled(element.closest('tool-transcript') ?? element.parentElement ?? element);
  return element;
}

function contentsOf(item: Item): Contents {
  if (item.kind === 'data') return { input: item.value };
  return item.kind === 'activity' || item.kind === 'turn-end' ? {} : item;
}

function* entriesOf(
  feed: TranscriptFeed,
  items: readonly Item[],
  hidden: readonly Kind[],
  isInHidden: boolean,
): Generator<Entry> {
  for (const item of items) {
    const isCall = item.kind === 'call';
    yield {
      subject: item,
      contents: contentsOf(item),
      callId: isCall ? item.id : undefined,
      status: isCall ? item.status : undefined,
      isHidden: isInHidden || isHiddenItem(item, hidden),
      reveal: async () => open(await feed.draw(item)),
    };
    if ('items' in item && item.items.length)
      yield* entriesOf(feed, item.items, hidden, hidden.includes('subagent-activity'));
  }
}

const is = <Tag extends keyof HTMLElementTagNameMap>(
  element: Element,
  tag: Tag,
): element is HTMLElementTagNameMap[Tag] => element.localName === tag;

function entryOf(element: Element): Entry | undefined {
  const around = [element, ...(placeOf(element)?.ancestors.map(({ host }) => host) ?? [])];
  const common = {
    subject: element,
    isHidden: around.some((each) => each.matches(':state(concealed)')),
    reveal: () => open(element),
  };
  if (is(element, 'tool-call')) {
    const { id, status, input, result } = element.rendered;
    return { ...common, callId: id || undefined, status, contents: { input, result, output: element.output } };
  }
  if (is(element, 'tool-result'))
    return element.unmatched ? { ...common, contents: { result: element.result } } : undefined;
  return is(element, 'thinking-row') || is(element, 'transcript-message')
    ? { ...common, contents: { text: element.text } }
    : undefined;
}

export function* entriesUnder(root: Element, { withHidden = false } = {}): Generator<Entry> {
  for (const element of root.querySelectorAll(BLOCKS)) {
    const place = placeOf(element);
    if (
      !place ||
      element.closest('tool-transcript') !== root.closest('tool-transcript') ||
      element.parentElement?.closest('transcript-feed')
    )
      continue;
    const entries = is(element, 'transcript-feed')
      ? entriesOf(element, element.transcript?.items ?? [], place.view.hidden, false)
      : [entryOf(element)];
    for (const entry of entries) if (entry && (withHidden || !entry.isHidden)) yield entry;
  }
}
