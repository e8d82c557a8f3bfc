/** Counts matches in the text that a reader would see of each block, worked out without drawing it. */
import type { Links } from 'marked';
import { EDIT_RECEIPT } from '../actions/edit.js';
import { entityDecoder, REFERENCE } from '../queries/markdown/entities.js';
import { MarkdownReader } from '../content/markdown/markdown-reader.js';
import type { Sketch } from '../content/sketch.js';
import type { Contents, Entry, MatchCounts } from '../context/searchable.js';
import type { Words } from '../language/words.js';
import type { Action, FileDiff } from '../model/action.js';
import type { Result } from '../model/items.js';
import { textOf } from '../model/content-blocks.js';
import { callLabel } from '../queries/call-line.js';
import { dataOf, spotsIn, tableOf } from '../queries/data.js';
import { noticeText } from '../queries/notice-line.js';
import { blocksOf } from '../queries/outcome.js';
import { withoutEscapes } from '../text/ansi.js';
import { dataIn } from '../text/json-text.js';
import { asText } from '../text/narrow.js';
import { MAX_VALUE_DEPTH } from '../text/value-depth.js';

const MAY_HAVE_MARKUP = /[*_`~[<&\\#|>$\n]|^\s*[-+\d]/;
const BLOCKS = /^(p|li|h\d|td|th|div|pre|br|tool-code)$/;

function textOfSketch(drawn: Sketch): string {
  if (typeof drawn === 'string') return drawn;
  const text = asText(drawn.properties?.content) ?? drawn.children?.map(textOfSketch).join('') ?? '';
  return BLOCKS.test(drawn.tag) ? `\n${text}\n` : text;
}

/** Work that yields now and then, so that it can be spread over several tasks. It may yield something to wait for. */
type Work<Outcome> = Generator<Promise<void> | undefined, Outcome>;

function* textOfMarkdown(source: string, cwd: string | undefined): Work<string> {
  if (!MAY_HAVE_MARKUP.test(source)) return source;
  if (!entityDecoder.module && source.search(REFERENCE) >= 0) yield entityDecoder.fetch();
  const reader = new MarkdownReader({ links: Object.create(null) as Links, sources: [], files: { cwd } });
  reader.append(withoutEscapes(source));
  while (reader.step(false)) yield;
  return reader.sketches.map(textOfSketch).join('');
}

/** A line that a change leaves as it was is drawn once. */
function linesOfDiff(diff: FileDiff): string[] {
  if ('hunks' in diff) return diff.hunks.flatMap(({ lines }) => lines.map((line) => line.slice(1)));
  if (!diff.before) return [diff.after];
  const after = diff.after.split('\n');
  const kept = new Set(after);
  return [...diff.before.split('\n').filter((line) => !kept.has(line)), ...after];
}

/** The texts that an action holds, in lists of any depth. */
function textsOfAction(action: Action): unknown {
  switch (action.kind) {
    case 'read':
      return action.path;
    case 'search':
      return [action.query, action.path];
    case 'edit':
      return action.files.map(({ path, from, diffs }) => [path, from, diffs.map(linesOfDiff)]);
    case 'shell':
      return [action.description, action.command];
    case 'web':
      return [action.url, action.query];
    case 'plan':
      return [action.markdown, action.steps?.map(({ text }) => text)];
    case 'delegate':
      return [action.title, action.prompt];
    case 'ask':
      return action.questions;
    case 'computer':
    case 'other':
      return undefined;
  }
}

/** How long counting may keep the page from answering the next key. */
const SLICE_MS = 8;
/** Counting stops here, because nobody steps through more matches. */
export const MOST_MATCHES = 10_000;

/** The matches in one block. */
export interface Hits extends MatchCounts {
  readonly entry: Entry;
}

export const patternFor = (query: string): RegExp => new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi');

function countIn(value: unknown, pattern: RegExp, most: number, depth = 0): number {
  let count = 0;
  if (typeof value === 'object' && value !== null) {
    for (const inner of depth < MAX_VALUE_DEPTH ? Object.values(value) : [])
      if (count < most) count += countIn(inner, pattern, most - count, depth + 1);
  } else if (typeof value === 'string' || typeof value === 'number') {
    const shown = withoutEscapes(String(value));
    for (pattern.lastIndex = 0; count < most && pattern.test(shown);) count++;
  }
  return count;
}

/** What comes back from these is drawn as text, though it may be JSON. */
const AS_TEXT: readonly unknown[] = ['shell', 'read', 'edit', 'delegate'];

/** Data is drawn without its quotes and escapes, and a table names each column once. */
function countInData(result: Result, pattern: RegExp, most: number): number {
  const { inContent, apart } = dataOf(result);
  const texts = blocksOf(result).map((block) => block.type === 'text' && !dataIn(block.text) && block.text);
  let count = countIn(texts, pattern, most);
  for (const data of apart ? [apart] : inContent)
    for (const { text } of spotsIn(data, tableOf(data)))
      if ((count += countIn(text, pattern, most - count)) >= most) return count;
  return count;
}

/** A subagent's report is drawn as Markdown too. */
const markdownOf = ({ markdown, action, result }: Contents): string | undefined =>
  action?.kind === 'delegate' && result && !result.error ? textOf(result.content) : markdown;

/** `prose` is the block's Markdown as it is drawn. */
function countsIn(
  { contents, status }: Entry,
  prose: string | undefined,
  pattern: RegExp,
  most: number,
  words: Words,
): MatchCounts {
  const { name, text, topic, wording, input, action, result, output } = contents;
  const count = (value: unknown): number => countIn(value, pattern, most);
  // The row says "Edited", and the raw view "Edit".
  const inName = Math.max(count(name), count(action && callLabel({ name: name ?? '', action }, words, status)));
  const inInput = count(input);
  const inAction = action ? count(textsOfAction(action)) : 0;
  // The two say the same in different shapes. An edit is drawn from its action alone, and with no receipt.
  const isDiff = action?.kind === 'edit' && inAction > 0;
  const asked = isDiff ? inAction : Math.max(inInput, inAction);
  const answer = result ? (prose ?? textOf(result.content)) : output;
  const early =
    inName +
    asked +
    count(topic && text ? noticeText(topic, text, wording, words) : text) +
    (result ? 0 : count(prose));
  // What only the JSON has, such as a key with its value, is found in the raw view.
  const inAnswer = (result && !AS_TEXT.includes(action?.kind) && countInData(result, pattern, most)) || count(answer);
  const late = isDiff && EDIT_RECEIPT.test(answer ?? '') ? 0 : inAnswer + count(result?.details?.stderr);
  return {
    inName: Math.min(inName, most),
    early: Math.min(early, most),
    late: Math.max(0, Math.min(late, most - early)),
    isCutShort: early + late >= most,
    areAllInRawView: inInput >= asked,
  };
}

/** Counts in the data and not in the page. One counter serves all the queries of a search, and reads each Markdown text once. */
export class HitCounter {
  readonly #prose = new WeakMap<object, { readonly source: string; readonly text: string }>();
  /** The working folder, which an answer's links to files are drawn without. */
  cwd?: string | undefined;

  /** Works a slice at a time, and stops at one match more than `MOST_MATCHES`. Gives `undefined` if it was aborted. */
  async find(
    entries: Iterable<Entry>,
    pattern: RegExp,
    words: Words,
    signal: AbortSignal,
  ): Promise<Hits[] | undefined> {
    const work = this.#count(entries, pattern, words);
    while (!signal.aborted) {
      for (const end = performance.now() + SLICE_MS; performance.now() < end && !signal.aborted;) {
        const { done, value } = work.next();
        if (done) return value;
        if (value) await value;
      }
      await new Promise((resume) => setTimeout(resume));
    }
    return undefined;
  }

  *#count(entries: Iterable<Entry>, pattern: RegExp, words: Words): Work<Hits[]> {
    const found: Hits[] = [];
    let room = MOST_MATCHES + 1;
    for (const entry of entries) {
      if (entry.hiddenBy.length > 0) continue;
      const { contents, subject } = entry;
      const source = markdownOf(contents);
      if (source && this.#prose.get(subject)?.source !== source)
        this.#prose.set(subject, { source, text: yield* textOfMarkdown(source, this.cwd) });
      const counts = countsIn(entry, source && this.#prose.get(subject)?.text, pattern, room, words);
      if (counts.early + counts.late > 0) found.push({ ...counts, entry });
      room -= counts.early + counts.late;
      if (room === 0) break;
      yield;
    }
    return found;
  }
}
