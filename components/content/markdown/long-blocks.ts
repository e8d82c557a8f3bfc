import type { MarkedToken, Token, Tokens } from 'marked';
import { joinTexts, type ElementSketch } from '../sketch.js';

/** A span that is still open can close only if its opener is in the part that stays unfinished. */
const OPEN_SPAN_REACH = 600;
/** Text that starts here can only be a paragraph, and no word or address is cut in two. */
const WORD_START = /(?<=\s)\p{L}|(?<=[^\0-\u2e7f])\p{L}/gu;

/** The finished start of a block, and source that reads as the remainder of the same block. */
interface Split {
  readonly finished: Token;
  readonly rest: string;
}

function splitParagraph(paragraph: Tokens.Paragraph, source: string): Split | undefined {
  const { text, tokens } = paragraph;
  let end = text.length;
  for (let index = tokens.length - 1; index >= 0; index--) {
    const { type, raw } = tokens[index]!;
    const start = end - raw.length;
    end = start;
    const room = text.length - OPEN_SPAN_REACH - start;
    if (room <= 0 || (start === 0 && type !== 'text')) continue;
    let cut = 0;
    if (type === 'text') {
      cut = [...raw.slice(0, room).matchAll(WORD_START)].at(-1)?.index ?? 0;
      // A very long word has to be cut somewhere.
      if (!cut && Math.min(room, raw.length) > OPEN_SPAN_REACH) cut = raw.slice(0, room).search(/[a-z].{0,99}$/i);
      if (cut <= 0) continue;
    } else if (!/^(?:[*_~]{1,3}|`|\[)[^\s*_~`^]/.test(raw) || !/\s/.test(text[start - 1] ?? '')) continue;
    const kept = [...tokens.slice(0, index), { type: 'text', raw: raw.slice(0, cut), text: '' }];
    const rest = text.slice(start + cut).trimEnd() + source.slice(source.trimEnd().length);
    return { finished: { ...paragraph, tokens: kept }, rest };
  }
  return undefined;
}

function splitList(list: Tokens.List, source: string): Split | undefined {
  // The last item may yet turn out to be part of the one before it.
  const items = list.items.slice(0, -2);
  const done = items.map(({ raw }) => raw).join('');
  return done && source.startsWith(done)
    ? { finished: { ...list, items }, rest: source.slice(done.length) }
    : undefined;
}

function splitTable(table: Tokens.Table, source: string): Split | undefined {
  const rows = table.rows.slice(0, -1);
  const lines = source.split('\n');
  lines.splice(2, rows.length);
  return rows.length > 0 ? { finished: { ...table, rows }, rest: lines.join('\n') } : undefined;
}

/** Divides a block that takes up all of `source`, so that its start need not be read again. */
export function splitBlock(block: Token, source: string): Split | undefined {
  const token = block as MarkedToken;
  if (token.type === 'paragraph') return splitParagraph(token, source);
  if (token.type === 'list') return splitList(token, source);
  return token.type === 'table' ? splitTable(token, source) : undefined;
}

const child = (parent: ElementSketch, index: number): ElementSketch => parent.children?.[index] as ElementSketch;

/** Puts the two parts of a divided block together again. */
export function rejoin(start: ElementSketch, rest: ElementSketch | undefined): ElementSketch[] {
  if (rest?.tag !== start.tag) return rest ? [start, rest] : [start];
  if (start.attributes?.class === 'table') {
    const table = child(start, 0);
    const body = rejoin(child(table, 1), child(child(rest, 0), 1));
    return [{ ...start, children: [{ ...table, children: [child(table, 0), ...body] }] }];
  }
  const attributes = { ...start.attributes, class: start.attributes?.class ?? rest.attributes?.class };
  return [{ ...start, attributes, children: joinTexts([...(start.children ?? []), ...(rest.children ?? [])]) }];
}
