/** A citation is written into the Markdown as a code, and so is carried to its place in whatever block that is. */
import type { SourceBlock } from '../../model/items.js';
import { CITATION, findLiterals } from './literals.js';

const MAX_CITATIONS = 1000;
const CODES = new RegExp(CITATION, 'g');
/** A fenced block, which may be unclosed, and then code, a link or an address. */
const UNBREAKABLE =
  /^[ \t>]*(`{3,9}|~{3,9})[^`\n]*\n[^]*?(?:^[ \t>]*\1.*|(?![^]))|`[^`\n]+`|\[[^[\]\n]*\]\([^\s()]*\)|https?:\/\/[!-~]*[\w/]|[*_~]+/gm;
const LINE_MARKERS = /^[ \t>#*+|:=-]*(?:\d+[.)](?= ))?/;

export const sourceIndexOf = (code: string): number => Number(code.slice(2, -1));

/** For text that is not read as Markdown after all. */
export const withoutCitations = (text: string): string => (text.includes('\x01') ? text.replace(CODES, '') : text);

/** Goes back from `offset` over white space and the markers that start a line, which nothing may come between. */
function endOfWords(text: string, offset: number): number {
  for (let at = offset; at > 0;) {
    while (/[\s|]/.test(text[at - 1] ?? '')) at--;
    if (at === 0) break;
    const lineStart = text.lastIndexOf('\n', at - 1) + 1;
    const markers = LINE_MARKERS.exec(text.slice(lineStart, at + 3))![0];
    if (at > lineStart + markers.length) return at + Number(/[\udc00-\udfff]/.test(text[at] ?? ''));
    at = lineStart;
  }
  return text.search(/$/m);
}

/** `text` with a code at the end of each cited passage, or as soon after it as breaks no syntax. */
export function withCitations(text: string, sources: readonly SourceBlock[]): string {
  const cited = sources
    .flatMap(({ citedAt = [] }, index) => citedAt.map((offset) => ({ offset, index })))
    .filter(({ offset }) => Number.isInteger(offset) && offset > 0 && offset <= text.length)
    .sort((a, b) => a.offset - b.offset)
    .slice(0, MAX_CITATIONS);
  if (cited.length === 0) return text;
  const spans = [
    ...[...text.matchAll(UNBREAKABLE)].map(({ 0: raw, 1: fence, index }) => ({ start: index, raw, fence })),
    ...findLiterals(text).map(({ start, raw }) => ({ start, raw, fence: undefined })),
  ];
  const written = new Set<string>();
  let result = '';
  let done = 0;
  for (const { offset, index } of cited) {
    let at = endOfWords(text, offset);
    const span = spans.find(({ start, raw }) => at > start && at <= start + raw.length);
    at = Math.max(done, span ? span.start + span.raw.length : at);
    if (written.has(`${at} ${index}`)) continue;
    written.add(`${at} ${index}`);
    result += `${text.slice(done, at)}${span?.fence && at > done ? '\n' : ''}<\x01${index}>`;
    done = at;
  }
  return result + text.slice(done);
}
