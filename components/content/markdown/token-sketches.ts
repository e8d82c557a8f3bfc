import type { MarkedToken, Token, Tokens } from 'marked';
import type { MediaBlock } from '../../model/items.js';
import { safeLink } from '../../text/safe-url.js';
import { joinTexts, sketch, type ElementSketch, type Sketch } from '../sketch.js';
import type { AddedToken } from '../../queries/markdown/added-syntax.js';
import type { FileToken } from '../../queries/markdown/file-links.js';
import { decodeEntities } from '../../queries/markdown/entities.js';
import { pathLinkSketch } from '../open-path.js';
import { codeSketch, codeSpanSketch, linkSketch, proseText, texSketch } from './leaf-sketches.js';

type AnyToken = MarkedToken | AddedToken;

const RIGHT_TO_LEFT = /[\u0590-\u08ff]/g;

/** The side for a block's bullets, rule or first column. `auto` alone would go by a name that happens to come first. */
function directionOf(source: string): string {
  const letters = source.match(RIGHT_TO_LEFT)?.length;
  return letters && letters >= source.replace(/`[^`]*`|\]\(\S*|[^a-z]/gi, '').length ? 'rtl' : 'auto';
}

/** An image is a control of its own, so it stands before a link and not in it. */
const isImage = (part: Sketch): boolean => typeof part !== 'string' && part.tag === 'tool-media';

function fileSketches({ tokens, place, target }: FileToken, inCell: boolean): Sketch[] {
  const label = inlineSketches(tokens, inCell);
  const words = label.filter((part) => !isImage(part));
  const children = words.length > 0 ? [...words, ' (', codeSpanSketch(place), ')'] : [codeSpanSketch(place)];
  return [...label.filter(isImage), ...(target ? [pathLinkSketch(target, children)] : children)];
}

function linkSketches(link: Tokens.Link, inCell: boolean): Sketch[] {
  const href = safeLink(link.autolink ? link.href : decodeEntities(link.href));
  const label = link.autolink ? [proseText(link.text)] : inlineSketches(link.tokens, inCell);
  if (!href) return label;
  const words = label.filter((part) => !isImage(part));
  const title = link.title ? decodeEntities(link.title) : undefined;
  return [...label.filter(isImage), linkSketch(href, words.length > 0 ? words : [href], title)];
}

const textSketch = (raw: string): string => proseText(decodeEntities(raw));

/** `<br>` is the only way to break a line in a table's cell. Anywhere else it is text, like all HTML. */
const cellTextSketches = (raw: string): Sketch[] =>
  raw.split(/<br ?\/?>/i).flatMap((line, index) => (index > 0 ? [sketch('br'), textSketch(line)] : textSketch(line)));

function inlineSketch(token: AnyToken, inCell: boolean): Sketch | Sketch[] {
  switch (token.type) {
    case 'strong':
    case 'em':
    case 'del':
      return sketch(token.type, inlineSketches(token.tokens, inCell));
    case 'codespan':
      return codeSpanSketch(token.text);
    case 'br':
      return sketch('br');
    case 'escape':
      return token.text;
    case 'verbatim':
      return proseText(token.raw);
    case 'tex':
      return texSketch(token.raw);
    case 'link':
      return linkSketches(token, inCell);
    case 'file':
      return fileSketches(token, inCell);
    case 'image': {
      const [url, name] = [token.href, token.text].map(decodeEntities);
      return {
        tag: 'tool-media',
        properties: { block: { type: 'media', kind: 'image', url, name } satisfies MediaBlock },
      };
    }
    case 'citation':
      return token.source ? { tag: 'tool-citation', properties: { number: token.number, source: token.source } } : [];
    case 'footnoteMark':
      return {
        tag: 'sup',
        attributes: { title: token.title ? proseText(token.title) : undefined },
        children: [proseText(token.label)],
      };
    case 'checkbox':
      return [];
    default:
      return inCell ? cellTextSketches(token.raw) : textSketch(token.raw);
  }
}

const inlineSketches = (tokens: Token[], inCell = false): Sketch[] =>
  joinTexts((tokens as AnyToken[]).flatMap((token) => inlineSketch(token, inCell)));

function itemSketch({ task, checked, tokens, text }: Tokens.ListItem, streaming: boolean): Sketch {
  const blocks = blockSketches(tokens, streaming);
  if (!task) return sketch('li', blocks);
  const label = proseText(text.slice(0, 80)) || '-';
  const attributes = { type: 'checkbox', disabled: '', checked: checked ? '' : undefined, 'aria-label': label };
  return sketch('li', [{ tag: 'input', attributes }, ...blocks], 'task');
}

function tableSketch({ header, rows, raw }: Tokens.Table): ElementSketch {
  const row = (cells: Tokens.TableCell[]): Sketch =>
    sketch('tr', [
      ...cells.map((cell) =>
        sketch(cell.header && cell.text ? 'th' : 'td', inlineSketches(cell.tokens, true), cell.align ?? ''),
      ),
      // One cell stands for all that a short row lacks.
      ...(cells.length < header.length
        ? [{ tag: 'td', attributes: { colspan: `${header.length - cells.length}` } }]
        : []),
    ]);
  const table = sketch('table', [sketch('thead', [row(header)]), sketch('tbody', rows.map(row))]);
  return { tag: 'div', attributes: { class: 'table', tabindex: '0', dir: directionOf(raw) }, children: [table] };
}

function blockSketch(token: AnyToken, streaming: boolean): ElementSketch {
  switch (token.type) {
    case 'heading':
      return sketch(token.text ? `h${token.depth}` : 'p', inlineSketches(token.tokens));
    case 'code':
      // Marked leaves the last line break on code that ends in an empty line.
      return codeSketch(token.text.replace(/\n$/, ''), token.lang ?? '', streaming);
    case 'tex':
      return sketch('p', [texSketch(token.raw)]);
    case 'blockquote':
      return {
        tag: 'blockquote',
        attributes: { dir: directionOf(token.raw) },
        children: blockSketches(token.tokens, streaming),
      };
    case 'footnote':
      return {
        tag: 'div',
        attributes: { class: 'footnote', role: 'note', dir: directionOf(token.raw) },
        children: [sketch('span', [proseText(token.label)]), sketch('div', blockSketches(token.tokens, streaming))],
      };
    case 'hr':
      return sketch('hr');
    case 'table':
      return tableSketch(token);
    case 'list':
      // Items hold paragraphs even in a tight list, so no node changes when a later item makes it loose.
      return {
        tag: token.ordered ? 'ol' : 'ul',
        attributes: {
          start: token.ordered ? String(token.start) : undefined,
          class: token.loose ? 'loose' : undefined,
          dir: directionOf(token.raw),
        },
        children: token.items.map((item) => itemSketch(item, streaming && item === token.items.at(-1))),
      };
    default:
      return sketch('p', 'tokens' in token && token.tokens ? inlineSketches(token.tokens) : [proseText(token.raw)]);
  }
}

/** `streaming` says that the last of the blocks is still being written. */
export function blockSketches(tokens: readonly Token[], streaming = false): ElementSketch[] {
  const drawn = (tokens as AnyToken[]).filter(({ type }) => !['space', 'def', 'checkbox'].includes(type));
  return drawn.map((token, index) => blockSketch(token, streaming && index === drawn.length - 1));
}
