/**
 * The plain form of a row: HTML that needs no script, and has the classes of the live element, so that the same style
 * sheets give it the same look. A server writes it, an export holds it, and it stands in for rows that are not built.
 */
import { sketch, type ElementSketch, type Sketch } from '../content/sketch.js';
import type { Words } from '../language/words.js';
import type { FileDiff } from '../model/action.js';
import type { Approval, Call, ContentBlock, Item, Message, Result } from '../model/items.js';
import type { TerminalPart } from '../queries/body.js';
import type { Screenshot } from '../queries/computer-use.js';
import type { View } from '../queries/view.js';
import { rowSketch, type RowParts } from '../templates/row.js';

/** The reader of a page with script, whose choices the root keeps. */
interface Reader {
  choiceOf(key: string): boolean | undefined;
  choose(key: string, open: boolean): void;
}

export type CountedCall = Call & { readonly callCount: number };

/** What `payloads.ts` draws: bodies, boxes and media. */
export interface Payloads {
  plainCallBody(call: CountedCall, setting: PlainSetting): Sketch;
  plainApproval(call: CountedCall, approval: Approval, setting: PlainSetting): Sketch;
  plainLoneResult(result: Result, setting: PlainSetting): Sketch;
  plainAttachments(blocks: readonly ContentBlock[], from: Message['from'], setting: PlainSetting): Sketch[];
  plainPayload(element: ElementSketch, setting: PlainSetting): Sketch;
  plainTerminal(part: Omit<TerminalPart, 'type'>, setting: PlainSetting): Sketch;
  plainDiffs(diffs: readonly FileDiff[], setting: PlainSetting): Sketch[];
  plainStrip(screenshots: readonly Screenshot[], setting: PlainSetting): Sketch;
}

export interface PlainSetting {
  readonly words: Words;
  readonly view: View;
  /** A page may still be fetching them. */
  payloads(): Payloads | undefined;
  /** With one, only what is open is drawn. Without, all is written, and folds in `<details>`. */
  readonly reader?: Reader;
  /** Draws the time of a row, where rows show theirs. */
  readonly timeSketch?: ((epochMs: number) => Sketch) | undefined;
  /** The app draws the body of this item itself. */
  readonly hasOwnBody?: (item: Item) => boolean;
  /** A row under each answer copies it, so the answer has no button of its own. */
  readonly copiesTurns?: boolean;
  /** Within a call's body on a server: its id, by which the live call finds what the reader opened there. */
  readonly callId?: string;
  /** There will be no room for a diff's sides beside each other. */
  readonly isNarrow?: boolean;
}

/** Content that has the styles of the element with this tag, and no others. */
export const styledAs = (tag: string, children: readonly Sketch[], name = 'div'): ElementSketch => ({
  tag: name,
  attributes: { class: 'tb-plain', 'data-tag': tag },
  children,
});

export const div = (className: string, ...children: Sketch[]): ElementSketch => sketch('div', children, className);

/** Text that takes its direction from what it says. */
export const worded = (tag: string, className: string, ...children: Sketch[]): ElementSketch => ({
  tag,
  attributes: { class: className || undefined, dir: 'auto' },
  children,
});

/** `context/plain-choices.ts` reads the key and `data-open`. */
function details(key: string | undefined, isOpen: boolean, summary: ElementSketch, content: readonly Sketch[]): Sketch {
  const open = isOpen ? '' : undefined;
  return { tag: 'details', attributes: { 'data-key': key, open, 'data-open': open }, children: [summary, ...content] };
}

export function headSketch(row: Sketch, time: number | undefined, { timeSketch }: PlainSetting): Sketch {
  return div('head', row, ...(time && timeSketch ? [timeSketch(time)] : []));
}

interface Fold {
  /** What the reader's choice is remembered by. */
  readonly key: string;
  readonly isOpen: boolean;
  readonly row: RowParts;
  readonly time?: number | undefined;
  /** Stands under the row while that is closed. */
  readonly preview?: readonly Sketch[];
  content(): readonly Sketch[];
}

/** A row, and what it opens onto. */
export function foldSketches(fold: Fold, setting: PlainSetting): Sketch[] {
  const { key, isOpen, preview = [] } = fold;
  const { reader, view, words } = setting;
  const disclosure = {
    open: isOpen,
    slim: view.fold === 'line' && !isOpen,
    toggle: () => reader?.choose(key, !isOpen),
  };
  const head = headSketch(rowSketch({ ...fold.row, disclosure }, words, !reader), fold.time, setting);
  if (reader) return [head, ...(isOpen ? fold.content() : preview)];
  const summary = sketch('summary', preview.length ? [head, div('closed', ...preview)] : [head]);
  return [details(key, isOpen, summary, fold.content())];
}

interface Rest {
  /** What the reader's choice is remembered by, if it is. */
  readonly key?: string;
  readonly className?: string;
  /** What asks for it. */
  readonly summary: readonly Sketch[];
  content(): readonly Sketch[];
}

/** More of something, which the reader has to ask for. */
export function restSketches({ key, className, summary, content }: Rest, { reader }: PlainSetting): readonly Sketch[] {
  if (!reader) return [details(key, false, sketch('summary', summary, className), content())];
  return key && reader.choiceOf(key) ? content() : [sketch('div', summary, className)];
}
