/** Finds a text in what a transcript shows: prose, what calls were asked and gave back, and notices. */
import type { ContentBlock, Item, Result } from '../model/items.js';
import { withoutEscapes } from '../text/ansi.js';
import { dataIn } from '../text/json-text.js';
import { oneLine } from '../text/one-line.js';
import { MAX_VALUE_DEPTH } from '../text/value-depth.js';
import type { SessionMatch } from './summary.js';

export type Mask = (text: string) => string;

const MOST_MATCHES = 20;
const [BEFORE, AFTER] = [40, 80];
/** A secret is known by its whole, so this much is masked on each side before a snippet is cut from it. */
const MASKED_AROUND = 4000;
const MARKDOWN_MARKS = /\]\([^)\s]*\)|\[|\*+|`+|~~|\\(?=[^\w\s])|\b_+|_+\b/g;
/** The fields of an action that hold one of our own constants. */
const CONSTANT_FIELD = /^(?:kind|change|status|lists|gathers|does|direction|purpose|language|id)$/;

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

function* valuesIn(value: unknown, skipped?: RegExp, depth = 0): Generator<string, void, void> {
  if (typeof value === 'string' || (typeof value === 'number' && !skipped)) yield String(value);
  else if (typeof value === 'object' && value !== null && depth < MAX_VALUE_DEPTH)
    for (const [key, inner] of Object.entries(value))
      if (!skipped?.test(key)) yield* valuesIn(inner, skipped, depth + 1);
}

/** As it is drawn, and as it was written. */
const asProse = (text: string): string[] => [text.replace(MARKDOWN_MARKS, ''), text];

function shownOf(block: ContentBlock): unknown {
  // JSON is drawn as data, without its escapes.
  if (block.type === 'text') return [block.text, block.text.includes('\\') && dataIn(block.text)];
  if (block.type === 'source') return [block.title, block.url, block.text];
  return block.type === 'data' ? block.value : block.name;
}

const blocksIn = ({ content, details }: Result): unknown => [
  (typeof content === 'string' ? [{ type: 'text', text: content } as const] : content).map(shownOf),
  details?.stderr,
  details?.structuredContent,
];

function contentsOf(item: Item): unknown {
  switch (item.kind) {
    case 'message':
      return [item.from === 'user' ? item.text : asProse(item.text), item.attachments?.map(shownOf)];
    case 'thinking':
      return asProse(item.text);
    case 'call': {
      const { name, input, action, result, output, approval } = item;
      const report = action.kind === 'delegate' && typeof result?.content === 'string' && asProse(result.content);
      const asked = [...valuesIn(action, CONSTANT_FIELD)];
      return [asked, input, report, result && blocksIn(result), output, approval?.reason, name];
    }
    case 'result':
      return blocksIn(item.result);
    case 'activity':
      return item.title;
    case 'notice':
      return item.text;
    case 'data':
      return item.value;
    case 'turn-end':
      return undefined;
  }
}

function snippetOf(text: string, at: number, pattern: RegExp, mask: Mask): string {
  const from = Math.max(0, at - MASKED_AROUND);
  const around = text.slice(from, at + MASKED_AROUND);
  const masked = mask(around);
  // If the match was a secret, the snippet shows the mark that stands for it.
  const found = pattern.exec(masked) ?? /\[redacted-[\w-]+\]/.exec(masked);
  const index = found?.index ?? 0;
  const [start, end] = [Math.max(0, index - BEFORE), index + (found?.[0].length ?? 0) + AFTER];
  const line = masked
    .slice(start, end)
    .replace(/^\p{Cs}|\p{Cs}$/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
  // A copy, since a slice would keep the whole text in memory.
  return structuredClone(`${from + start > 0 ? '…' : ''}${line}${end < masked.length ? '…' : ''}`);
}

function* everyItem(items: readonly Item[]): Generator<Item, void, void> {
  for (const item of items) {
    yield item;
    if ('items' in item) yield* everyItem(item.items);
  }
}

/** The first items that show `text`, in any letter case, with one snippet each. Any white space matches any other. */
export function matchesIn(items: readonly Item[], text: string, mask: Mask): SessionMatch[] {
  const pattern = new RegExp(escapeRegExp(text).replace(/\s+/g, '\\s+'), 'iu');
  const matches: SessionMatch[] = [];
  for (const item of everyItem(items)) {
    for (const value of valuesIn(contentsOf(item))) {
      const shown = withoutEscapes(value);
      const at = shown.search(pattern);
      if (at < 0) continue;
      const snippet = snippetOf(shown, at, pattern, mask);
      // An argument that is only the text, such as what a call searched for, would tell the reader nothing.
      const isBare = item.kind === 'call' && shown !== item.name && !snippet.replace(pattern, '');
      matches.push({ itemId: item.id, snippet: isBare ? `${mask(oneLine(item.name))}: ${snippet}` : snippet });
      break;
    }
    if (matches.length === MOST_MATCHES) break;
  }
  return matches;
}
