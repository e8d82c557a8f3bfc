/** Answers and prompts as blocks, read by the rules by which the elements draw them. */
import type { MarkedToken, Token, Tokens } from 'marked';
import type { AddedToken } from '../../queries/markdown/added-syntax.js';
import { withCitations, withoutCitations } from '../../queries/markdown/citations.js';
import type { FileSettings } from '../../queries/markdown/file-links.js';
import { lex } from '../../queries/markdown/lex.js';
import type { Words } from '../../language/words.js';
import type { SourceBlock } from '../../model/items.js';
import { withoutEscapes } from '../../text/ansi.js';
import { safeLink } from '../../text/safe-url.js';
import { typedParts } from '../../text/typed-text.js';
import type { Block, Span } from './block.js';

type AnyToken = MarkedToken | AddedToken;

/** The time to read Markdown grows faster than its length, so a longer text is kept as it was written. */
const LONGEST_READ = 200_000;
const REFERENCE = /&(#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/i;

function referenceSpan(name: string): Span {
  if (name[0] !== '#') return { type: 'entity', name };
  const code = Number(name.replace('#', '0'));
  return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : '\ufffd';
}

const textSpans = (raw: string): Span[] =>
  raw.split(REFERENCE).map((part, index) => (index % 2 ? referenceSpan(part) : part));

function linkSpans(address: string, spans: readonly Span[]): readonly Span[] {
  const href = safeLink(address);
  return href ? [{ type: 'link', href, spans: spans.length ? spans : [href] }] : spans;
}

const addressOf = ({ href }: Tokens.Link | Tokens.Image): string => href.replaceAll('&amp;', '&');

function spansOf(tokens: readonly Token[], words: Words, inCell = false): Span[] {
  return (tokens as AnyToken[]).flatMap((token): Span | readonly Span[] => {
    switch (token.type) {
      case 'strong':
      case 'em':
      case 'del':
        return { type: token.type, spans: spansOf(token.tokens, words, inCell) };
      case 'codespan':
        return { type: 'code', text: withoutCitations(token.text) };
      case 'br':
        return '\n';
      case 'escape':
        return token.text;
      case 'verbatim':
      case 'tex':
        return withoutCitations(token.raw);
      case 'link':
        return linkSpans(addressOf(token), token.autolink ? [token.text] : spansOf(token.tokens, words, inCell));
      case 'file': {
        const place: Span = { type: 'code', text: withoutCitations(token.place) };
        return token.tokens.length ? [...spansOf(token.tokens, words, inCell), ' (', place, ')'] : place;
      }
      case 'image':
        return linkSpans(addressOf(token), [
          words.say('labelled', { label: words.say('mediaImage'), text: token.text || token.href }),
        ]);
      case 'citation':
        return token.source ? { type: 'sup', spans: linkSpans(token.source.url ?? '', [`[${token.number}]`]) } : [];
      case 'footnoteMark':
        return { type: 'sup', spans: [token.label] };
      case 'checkbox':
        return [];
      default:
        return textSpans(inCell ? token.raw.replace(/<br ?\/?>/gi, '\n') : token.raw);
    }
  });
}

function blocksOf(tokens: readonly Token[], words: Words): Block[] {
  return (tokens as AnyToken[]).flatMap((token): Block | Block[] => {
    switch (token.type) {
      case 'space':
      case 'def':
      case 'checkbox':
        return [];
      case 'heading':
        return { type: 'heading', depth: token.depth, spans: spansOf(token.tokens, words) };
      case 'code':
        return { type: 'code', text: withoutCitations(token.text), language: token.lang };
      case 'tex':
        return { type: 'code', text: withoutCitations(token.raw).trim(), language: 'tex' };
      case 'blockquote':
        return { type: 'quote', blocks: blocksOf(token.tokens, words) };
      case 'footnote': {
        const label: Span[] = [{ type: 'sup', spans: [token.label] }, ' '];
        const blocks = blocksOf(token.tokens, words);
        const spans = blocks[0]?.type === 'paragraph' ? blocks[0].spans : undefined;
        return [{ type: 'paragraph', spans: [...label, ...(spans ?? [])] }, ...blocks.slice(spans ? 1 : 0)];
      }
      case 'hr':
        return { type: 'rule' };
      case 'table': {
        const rows = [token.header, ...token.rows].map((cells) =>
          cells.map((cell) => spansOf(cell.tokens, words, true)),
        );
        return { type: 'table', align: token.align, rows };
      }
      case 'list':
        return {
          type: 'list',
          start: token.ordered ? Number(token.start) : undefined,
          items: token.items.map((item) => ({
            checked: item.task ? Boolean(item.checked) : undefined,
            blocks: blocksOf(item.tokens, words),
          })),
        };
      default:
        return {
          type: 'paragraph',
          spans: 'tokens' in token && token.tokens ? spansOf(token.tokens, words) : [token.raw],
        };
    }
  });
}

export function markdownBlocks(
  text: string,
  words: Words,
  files: FileSettings,
  sources: readonly SourceBlock[] = [],
): Block[] {
  if (text.length > LONGEST_READ) return [{ type: 'code', text: withoutEscapes(text) }];
  const source = withoutEscapes(withCitations(text, sources)).replace(/\r\n?/g, '\n');
  return blocksOf(
    lex(source, { links: {}, sources, files }).map(({ token }) => token),
    words,
  );
}

/** What a person typed, with only its code and links marked up. */
export function typedBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  let spans: Span[] | undefined;
  for (const part of typedParts(withoutEscapes(text))) {
    if (part.type === 'fence') {
      blocks.push({ type: 'code', text: part.text, language: part.language });
      spans = undefined;
      continue;
    }
    if (!spans) blocks.push({ type: 'paragraph', spans: (spans = []) });
    if (part.type === 'link') spans.push({ type: 'link', href: part.href, spans: [part.text] });
    else spans.push(part.type === 'code' ? { type: 'code', text: part.text } : part.text);
  }
  return blocks;
}
