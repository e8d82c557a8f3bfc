/**
 * What the body of a row holds, without a DOM. `renderers/parts.ts` paints it as elements, `plain/payloads.ts` as
 * their plain form, and `export/blocks/body.ts` as Markdown. Every text in it is untrusted.
 */
import type { FileEdit, PlanStep } from '../model/action.js';
import type { ContentBlock, MediaBlock, SourceBlock } from '../model/items.js';
import { dataIn, exactJson } from '../text/json-text.js';
import { isFields } from '../text/narrow.js';
import { hostOf } from '../text/paths.js';
import { safeLink } from '../text/safe-url.js';
import { drawnAt, isBranch } from './data.js';

const MAX_INLINE_LENGTH = 300;
const MAX_INLINE_JSON = 80;
const MAX_ARGUMENTS = 50;

export interface CodePart {
  readonly type: 'code';
  readonly text: string;
}

/** `value` is structured, or the JSON text of that. */
export interface DataPart {
  readonly type: 'data';
  readonly value: unknown;
}

export interface TerminalPart {
  readonly type: 'terminal';
  readonly command?: string;
  readonly output?: string | undefined;
  readonly stderr?: string | undefined;
  /** More may come, so having nothing does not mean that there was no output. */
  readonly streaming?: boolean;
  /** Set if it failed: the line that best says why. */
  readonly cause?: string | undefined;
}

export interface EditPart {
  readonly type: 'edit';
  readonly file: FileEdit;
  /** The file's new text, if it is given whole. */
  readonly wholeText: string | undefined;
  readonly streaming: boolean;
}

export interface FileNamePart {
  readonly type: 'file-name';
  readonly file: FileEdit;
  readonly name: string;
  /** "new", "deleted" or "moved from …". */
  readonly change: string | undefined;
}

export interface MarkedChoice {
  readonly label: string;
  readonly description?: string | undefined;
  readonly isChosen: boolean;
}

/** Entries that may be very many. Each is described only when a painter comes to it. */
export interface ListPart {
  readonly type: 'list';
  readonly of: 'blocks' | 'files' | 'questions';
  readonly entries: readonly (() => Body)[];
}

export type Part =
  | CodePart
  | DataPart
  | TerminalPart
  | EditPart
  | FileNamePart
  | ListPart
  /** A quiet line. */
  | { readonly type: 'note'; readonly text: string }
  | { readonly type: 'markdown'; readonly text: string; readonly streaming?: boolean; readonly isWebPage?: boolean }
  /** A command in another language than the shell's. */
  | { readonly type: 'program'; readonly text: string; readonly language: string }
  /** Numbered lines of a file. */
  | { readonly type: 'excerpt'; readonly text: string; readonly path: string; readonly firstLine: number }
  /** What a search printed. `searched` is the file, for matches that name none. */
  | { readonly type: 'hits'; readonly text: string; readonly searched: string | undefined }
  /** A value that is text fits on the line of its name. */
  | {
      readonly type: 'arguments';
      readonly entries: readonly (readonly [name: string, value: string | CodePart | DataPart])[];
    }
  /** `start` is the number of the first, as citations count. */
  | { readonly type: 'sources'; readonly sources: readonly SourceBlock[]; readonly start: number }
  | { readonly type: 'media'; readonly media: MediaBlock }
  | { readonly type: 'steps'; readonly steps: readonly PlanStep[] }
  | { readonly type: 'question'; readonly text: string; readonly choices: readonly MarkedChoice[] }
  | { readonly type: 'failure'; readonly body: Body };

/** A part that is absent keeps its place, so that those after it keep their elements when it arrives. */
export type Body = Part | undefined | readonly Body[];

export type DescribeText = (text: string) => Body;

export const isBodyList = (body: Body): body is readonly Body[] => Array.isArray(body);

const json = (value: unknown): DataPart => ({ type: 'data', value });

const fitsInline = (text: string): boolean => text.length <= MAX_INLINE_LENGTH && !/\p{Cc}/u.test(text);

export const listOf = <Entry>(
  of: ListPart['of'],
  entries: readonly Entry[],
  describe: (entry: Entry, index: number) => Body,
): ListPart => ({ type: 'list', of, entries: entries.map((entry, index) => () => describe(entry, index)) });

/** Text of no known kind. */
export const describeText = (text: string): Part => (dataIn(text) ? json(text) : { type: 'terminal', output: text });

/** A remark beside the main payload: a quiet line if it is short, a box if not. */
export function describeNote(given: string | undefined): Body {
  const text = given?.trim();
  if (!text) return undefined;
  return fitsInline(text) ? { type: 'note', text } : describeText(text);
}

function describeValue(input: object, name: string, value: unknown): string | CodePart | DataPart {
  if (typeof value === 'string') {
    if (!value.trim()) return exactJson(value);
    return fitsInline(value) ? value : { type: 'code', text: value };
  }
  if (!isBranch(value)) return drawnAt(input, name);
  const parts = Object.values(value);
  // A few plain values read better on their name's line than as a tree.
  const line = parts.length < MAX_INLINE_JSON && !parts.some(isBranch) && exactJson(value).replace(/\n */g, ' ');
  return line && line.length <= MAX_INLINE_JSON ? line : json(value);
}

/** An input as keys and values. Text that was not valid JSON stays text. */
export function describeArguments(input: unknown): Body {
  if (input == null || input === '') return undefined;
  if (typeof input === 'string') return { type: 'code', text: input };
  const given = isFields(input) ? Object.entries(input).filter(([, value]) => value !== undefined) : undefined;
  if (!given || given.length > MAX_ARGUMENTS) return json(input);
  const entries = given.map(([name, value]) => [name, describeValue(input, name, value)] as const);
  return entries.length ? { type: 'arguments', entries } : undefined;
}

interface SourceLine {
  readonly name: string;
  /** Set if the address is safe to open. */
  readonly href: string | undefined;
  readonly host: string | undefined;
  readonly remark: Body;
}

export function describeSource({ url = '', title, text, citedAt }: SourceBlock): SourceLine {
  const href = safeLink(url);
  return {
    name: title || url,
    href,
    // The host is always shown, since a title can claim to be anything.
    host: title ? (href ? hostOf(href) : url) : undefined,
    remark: citedAt && url && text ? { type: 'note', text } : describeNote(text),
  };
}

/** A prompt's images are drawn small, before its other attachments. Sources are in neither list, since they come last. */
export function splitAttachments(
  blocks: readonly ContentBlock[],
  from: string,
): { pictures: MediaBlock[]; others: ContentBlock[] } {
  const isPicture = (block: ContentBlock): block is MediaBlock =>
    from === 'user' && block.type === 'media' && block.kind === 'image';
  return {
    pictures: blocks.filter(isPicture),
    others: blocks.filter((block) => !isPicture(block) && block.type !== 'source'),
  };
}

/** Every block, in order. Sources that follow each other make one list. */
export function describeBlocks(blocks: readonly ContentBlock[], describe: DescribeText = describeText): Body {
  const runs: (Exclude<ContentBlock, SourceBlock> | { type: 'sources'; sources: SourceBlock[]; start: number })[] = [];
  let sourceCount = 0;
  for (const block of blocks) {
    const last = runs.at(-1);
    if (block.type === 'source') sourceCount++;
    if (block.type !== 'source') runs.push(block);
    else if (last?.type === 'sources') last.sources.push(block);
    else runs.push({ type: 'sources', sources: [block], start: sourceCount });
  }
  return listOf('blocks', runs, (run) => {
    if (run.type === 'sources') return run;
    if (run.type === 'text') return run.text.trim() ? describe(run.text) : undefined;
    return run.type === 'media' ? { type: 'media', media: run } : json(run.type === 'data' ? run.value : run);
  });
}
