/**
 * Blocks as GitHub's Markdown. All syntax in it is written here, and none is copied from a transcript, so no text can
 * close a fence or a tag, or load an image.
 */
import type { MediaBlock } from '../model/items.js';
import { mediaSource } from '../model/media-source.js';
import { markDirectionControls } from '../text/invisible.js';
import {
  momentOf,
  type Block,
  type Line,
  type ListItem,
  type Section,
  type Span,
  type Speech,
  type Table,
} from './blocks/block.js';
import { literalHtml, markOverrides } from './escaping.js';

const LINE_END = /\r\n?|[\n\u2028\u2029]/g;
/** An underscore inside a word is no syntax. A bare address is, and would swallow the backslashes that follow it. */
const PUNCTUATION = /[\\`*[\]~|$]|(?<![a-z\d])_|_(?![a-z\d])|&(?=#|\w+;|\w*$)|!$|:(?=\/\/)|(?<=www)\./gi;
/** GitHub draws these fences as pictures, or offers to commit them. */
const ACTIVE_LANGUAGE = /^(?:mermaid|geojson|topojson|stl|math|suggestion)$/i;
/** A list's number has nine digits at most, and the last item's must fit too. */
const HIGHEST_START = 100_000_000;
/** In spaces. Each takes six characters, and no screen has room for more. */
const DEEPEST_INDENT = 200;
/** Markdown has no style sheet to clip a line, so a prompt under a summary is cut to so many characters. */
const PROMPT_LENGTH = 100;
const EMPHASIS = { strong: '**', em: '*', del: '~~', small: '' };

const escapedText = (text: string): string =>
  markOverrides(text).replace(PUNCTUATION, '\\$&').replaceAll('<', '&lt;').replace(LINE_END, '\n');

/** Readers differ on where a span of code ends, as in a table. One that would be more than text outside it is written as HTML. */
function codeSpan(code: string): string {
  const text = markDirectionControls(code);
  return /^$|[<`|\n\r\u2028\u2029]|\]\(/.test(text) ? `<code>${escapedText(text)}</code>` : `\`${text}\``;
}

const percentEncoded = (character: string): string =>
  character === '(' ? '%28' : character === ')' ? '%29' : encodeURIComponent(character);

function spanText(span: Exclude<Span, string>): string {
  if (span.type === 'code') return codeSpan(span.text);
  if (span.type === 'entity') return `&${span.name};`;
  const inner = spansText(span.spans);
  if (span.type === 'sup') return `<sup>${inner}</sup>`;
  if (span.type === 'link') return `[${inner}](${span.href.replace(/[\s()<>\\|`"]|(?<=!)\[/g, percentEncoded)})`;
  return inner && EMPHASIS[span.type] + inner + EMPHASIS[span.type];
}

/** Texts that follow each other are escaped as one, since syntax could be spread over two. */
function spansText(spans: readonly Span[]): string {
  let written = '';
  let text = '';
  for (const span of spans) {
    if (typeof span === 'string') text += span;
    else [written, text] = [written + escapedText(text) + spanText(span), ''];
  }
  return written + escapedText(text);
}

/** Keeps a line's indentation, and keeps its start from being read as that of a heading, a quote or a list. */
const guardedLine = (line: string): string =>
  line
    .trimEnd()
    .replace(/^\s+/, (space) => '&nbsp;'.repeat(Math.min(space.replaceAll('\t', '    ').length, DEEPEST_INDENT)))
    .replace(/^[#>+=:-]|(?<=^\d{1,9})[.)](?=\s|$)/, '\\$&');

const paragraphText = (spans: readonly Span[]): string =>
  spansText(spans).trimEnd().replace(/^\n+/, '').split('\n').map(guardedLine).join('\\\n');

const lineText = (spans: readonly Span[]): string => spansText(spans).trim().replaceAll('\n', '<br>');

function fenced(code: string, language = ''): string {
  const text = markDirectionControls(code).replace(LINE_END, '\n');
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  const name = /^[\w+#-]{1,30}(?=\s|$)/.exec(language)?.[0] ?? '';
  return `${fence}${ACTIVE_LANGUAGE.test(name) ? '' : name}\n${text}\n${fence}`;
}

const prefixed = (text: string, prefix: string): string =>
  text
    .split('\n')
    .map((line) => (line ? prefix + line : prefix.trimEnd()))
    .join('\n');

function itemText({ checked, blocks }: ListItem, marker: string): string {
  const box = checked === undefined ? '' : checked ? '[x] ' : '[ ] ';
  // Only a paragraph can share a line with the marker, whatever it holds.
  const lead = blocks[0]?.type === 'paragraph' && paragraphText(blocks[0].spans) ? box : `${box}&nbsp;\n\n`;
  return marker + prefixed(lead + writeMarkdown(blocks), ' '.repeat(marker.length)).trimStart();
}

function listText(items: readonly ListItem[], start: number | undefined): string {
  const markerOf = (index: number): string =>
    start === undefined ? '- ' : `${Math.min(start, HIGHEST_START) + index}. `;
  return items.map((item, index) => itemText(item, markerOf(index))).join('\n');
}

function tableText({ rows, align }: Table): string {
  const rule = align.map((side) => ({ left: '---', center: ':-:', right: '--:' })[side ?? 'left']);
  const [header = [], ...body] = rows.map((cells) => cells.map(lineText));
  return [header, rule, ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** What follows a line's name and summary. Success goes without saying. */
function factsOf({ figures = [], status }: Line): string {
  const facts = figures.map(({ text, tone }, index) =>
    tone === 'removed' && figures[index - 1]?.tone === 'added' ? ` ${text}` : ` · ${text}`,
  );
  return facts.join('') + (status && status.name !== 'done' ? ` · ${status.word}` : '');
}

export function lineSpans(line: Line): Span[] {
  const { label, summary = '', summaryKind } = line;
  const about: Span = summary && summaryKind ? { type: 'code', text: summary } : summary;
  return [{ type: 'strong', spans: [label] }, label && summary && ' ', about, factsOf(line)];
}

function clipped(text: string): string {
  const characters = [...text];
  return characters.length > PROMPT_LENGTH ? `${characters.slice(0, PROMPT_LENGTH).join('').trimEnd()}…` : text;
}

function sectionText({ role, line, prompt, open, blocks }: Section): string {
  if (blocks.length === 0) return paragraphText(lineSpans(line));
  const about = literalHtml(line.summary ?? '');
  const title = `<b>${literalHtml(line.label)}</b> ${about && line.summaryKind ? `<code>${about}</code>` : about}`;
  const asked = prompt ? `<br>${literalHtml(clipped(prompt))}` : '';
  const summary = `<summary>${title.trimEnd()}${literalHtml(factsOf(line))}${asked}</summary>`;
  return `<details${open ? ' open' : ''}>\n${summary}\n\n${writeMarkdown(role ? [{ type: 'quote', blocks }] : blocks)}\n\n</details>`;
}

function speechText({ from, title = '', time, blocks }: Speech): string {
  if (from === 'assistant') return writeMarkdown(blocks);
  const moment = momentOf(time);
  return `**${escapedText(title)}**${moment ? ` · ${moment.whole}` : ''}\n\n${prefixed(writeMarkdown(blocks), '> ')}`;
}

function mediaText(media: MediaBlock, name: string): string {
  const { url: href, host } = mediaSource(media);
  const spans = [name];
  return paragraphText(href && host ? [{ type: 'link', href, spans }, ` ${host}`] : [{ type: 'em', spans }]);
}

function blockText(block: Block): string {
  switch (block.type) {
    case 'section':
      return sectionText(block);
    case 'speech':
      return speechText(block);
    case 'paragraph':
      return paragraphText(block.spans);
    case 'heading':
      return `${'#'.repeat(block.depth)} ${lineText(block.spans)}`;
    case 'code':
      return fenced(block.text, block.language);
    case 'diff':
      return fenced(block.lines.join('\n'), 'diff');
    case 'quote':
      return prefixed(writeMarkdown(block.blocks), '> ');
    case 'list':
      return listText(block.items, block.start);
    case 'table':
      return tableText(block);
    case 'rule':
      return '___';
    case 'media':
      return mediaText(block.media, block.name);
  }
}

export const writeMarkdown = (blocks: readonly Block[]): string => blocks.map(blockText).filter(Boolean).join('\n\n');
