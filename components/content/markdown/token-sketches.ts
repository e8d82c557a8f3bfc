import type { MarkedToken, Token, Tokens } from 'marked';
import type { MediaBlock } from '../../model/items.js';
import { safeLink } from '../../text/safe-url.js';
import { joinTexts, sketch, type ElementSketch, type Sketch } from '../sketch.js';
import { decodeEntities } from './entities.js';

export const codeSketch = (content: string, language: string, streaming = false, wrap = false): ElementSketch => ({
  tag: 'tool-code',
  attributes: { exportparts: 'payload' },
  properties: { content, language, streaming, wrap },
});

export const linkSketch = (href: string, children: Sketch[], title?: string): ElementSketch => ({
  tag: 'a',
  attributes: { href, title, target: '_blank', rel: 'noopener noreferrer' },
  children,
});

function linkSketches(link: Tokens.Link): Sketch[] {
  const href = safeLink(link.autolink ? link.href : decodeEntities(link.href));
  const label = link.autolink ? [link.text] : inlineSketches(link.tokens);
  if (!href) return label;
  // An image is a control of its own, so it stands before the link and not in it.
  const isImage = (part: Sketch): boolean => typeof part !== 'string' && part.tag === 'tool-media';
  const words = label.filter((part) => !isImage(part));
  const title = link.title ? decodeEntities(link.title) : undefined;
  return [...label.filter(isImage), linkSketch(href, words.length > 0 ? words : [href], title)];
}

function inlineSketch(token: MarkedToken): Sketch | Sketch[] {
  switch (token.type) {
    case 'strong':
    case 'em':
    case 'del':
      return sketch(token.type, inlineSketches(token.tokens));
    case 'codespan':
      return sketch('code', [token.text]);
    case 'br':
      return sketch('br');
    case 'escape':
      return token.text;
    case 'link':
      return linkSketches(token);
    case 'image': {
      const [url, name] = [token.href, token.text].map(decodeEntities);
      return {
        tag: 'tool-media',
        properties: { block: { type: 'media', kind: 'image', url, name } satisfies MediaBlock },
      };
    }
    case 'checkbox':
      return [];
    default:
      return decodeEntities(token.raw);
  }
}

const inlineSketches = (tokens: Token[]): Sketch[] => joinTexts((tokens as MarkedToken[]).flatMap(inlineSketch));

function itemSketch({ task, checked, tokens, text }: Tokens.ListItem, streaming: boolean): Sketch {
  const blocks = blockSketches(tokens, streaming);
  if (!task) return sketch('li', blocks);
  const label = text.slice(0, 80) || '-';
  const attributes = { type: 'checkbox', disabled: '', checked: checked ? '' : undefined, 'aria-label': label };
  return sketch('li', [{ tag: 'input', attributes }, ...blocks], 'task');
}

function tableSketch({ header, rows }: Tokens.Table): ElementSketch {
  const row = (cells: Tokens.TableCell[]): Sketch =>
    sketch(
      'tr',
      cells.map((cell) =>
        sketch(cell.header && cell.text ? 'th' : 'td', inlineSketches(cell.tokens), cell.align ?? ''),
      ),
    );
  const table = sketch('table', [sketch('thead', [row(header)]), sketch('tbody', rows.map(row))]);
  return { tag: 'div', attributes: { class: 'table', tabindex: '0' }, children: [table] };
}

function blockSketch(token: MarkedToken, streaming: boolean): ElementSketch {
  switch (token.type) {
    case 'heading':
      return sketch(token.text ? `h${token.depth}` : 'p', inlineSketches(token.tokens));
    case 'code':
      return codeSketch(token.text, token.lang ?? '', streaming);
    case 'blockquote':
      return sketch('blockquote', blockSketches(token.tokens, streaming));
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
        },
        children: token.items.map((item) => itemSketch(item, streaming && item === token.items.at(-1))),
      };
    default:
      return sketch('p', 'tokens' in token && token.tokens ? inlineSketches(token.tokens) : [token.raw]);
  }
}

/** `streaming` says that the last of the blocks is still being written. */
export function blockSketches(tokens: readonly Token[], streaming = false): ElementSketch[] {
  const drawn = (tokens as MarkedToken[]).filter(({ type }) => !['space', 'def', 'checkbox'].includes(type));
  return drawn.map((token, index) => blockSketch(token, streaming && index === drawn.length - 1));
}
