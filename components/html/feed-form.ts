/** The plain form that a `transcript-feed` shows until it has painted its transcript. */
import type { Sketch } from '../content/sketch.js';
import '../language/en/viewer.js';
import type { Words } from '../language/words.js';
import type { Item } from '../model/items.js';
import { div } from '../plain/form.js';
import { isOpen } from '../queries/openness.js';
import { RowTree } from '../queries/row-tree.js';
import { foldableOf, isFlat, type Row } from '../queries/row.js';
import { needsFooters } from '../queries/turn-footers.js';
import { needsWorkingSign } from '../queries/unshown-work.js';
import type { Fold, View } from '../queries/view.js';
import { waitsForUser } from '../renderers/call-row.js';
import { jsonOf } from '../text/json-text.js';
import type { Transcript } from '../transcript/transcript.js';
import { nestedHtml, writeHtml, writingSetting } from './write-html.js';

/** So many rows are written of what is in sight, and as many again of what is folded away. */
const MOST_ROWS = 200;
/** So much text counts as one row. */
const CHARACTERS_PER_ROW = 2000;

export const FEED_FORM = { slot: 'static', class: 'tb-plain', 'data-tag': 'transcript-feed' };

export interface FeedSettings {
  readonly words: Words;
  readonly view: Partial<View>;
  readonly turnActions?: string | undefined;
  /** The root follows, so the reader starts at the end. */
  readonly follows?: boolean;
  readonly hasFailed?: boolean;
  /** The app draws turns' headers, turns' footers, or data items. */
  readonly hasHeaders?: boolean;
  readonly hasFooters?: boolean;
  readonly drawsData?: boolean;
}

/** The text of a row, or of a call's body, counted in rows. */
function bulkOf({ type, item, turn }: Row): number {
  const held = type === 'changes' ? turn?.files : { ...item, items: undefined, action: undefined };
  return Math.floor(jsonOf(held).length / CHARACTERS_PER_ROW);
}

/**
 * Cuts a long run down to the rows that the reader meets first. Returns the calls that have no room for their body, and
 * the rows that must say that they lack something.
 */
function shorten(root: Row, fold: Fold, fromEnd: boolean): { bodiless: Set<Item>; cut: Set<Row> } {
  const room = { shown: MOST_ROWS, folded: MOST_ROWS };
  const bodiless = new Set<Item>();
  const cut = new Set<Row>();
  const fill = (holder: Row, where: keyof typeof room): void => {
    if (!holder.children) return;
    const kept: Row[] = [];
    for (const row of fromEnd ? holder.children.toReversed() : holder.children) {
      const call = row.item?.kind === 'call' ? row.item : undefined;
      const bulk = bulkOf(row);
      room[where] -= call ? 1 : 1 + bulk;
      if (room[where] < 0) {
        cut.add(where === 'shown' ? root : holder);
        break;
      }
      kept.push(row);
      const inside = isFlat(row) || isOpen(foldableOf(row), fold, undefined) ? where : 'folded';
      if (call && bulk > room[inside]) {
        bodiless.add(call);
        cut.add(row);
      } else if (call) room[inside] -= bulk;
      fill(row, inside);
    }
    holder.children = fromEnd ? kept.reverse() : kept;
  };
  fill(root, 'shown');
  return { bodiless, cut };
}

/** The rows are those of `views/transcript-feed/drawing.ts`, under the same keys. */
export function feedHtml(transcript: Transcript, settings: FeedSettings): string {
  const { words, view, turnActions = '', follows = false, hasFailed = false, hasHeaders = false } = settings;
  const tree = new RowTree(transcript, new Set());
  Object.assign(tree, { waitsForUser, hasFailed });
  tree.setHeaders(hasHeaders);
  tree.setFooters(Boolean(settings.hasFooters) || needsFooters(turnActions));
  tree.refresh();
  const writing = writingSetting(words, { ...view, cwd: view.cwd ?? transcript.cwd });
  const { bodiless, cut } = shorten(tree.root, writing.view.fold, follows);
  const setting = {
    ...writing,
    copiesTurns: turnActions.split(/\s+/).includes('copy'),
    hasOwnBody: (item: Item) => bodiless.has(item) || (item.kind === 'data' && Boolean(settings.drawsData)),
  };
  const note: Sketch = div('left-out', words.say('restNeedsScript'));
  const withNote = <Drawn>(holder: Row, inside: Drawn[], drawn: Drawn): Drawn[] =>
    !cut.has(holder) ? inside : follows ? [drawn, ...inside] : [...inside, drawn];
  const rows = nestedHtml(
    tree.root.children ?? [],
    setting,
    ({ key }) => ({ 'data-row': key }),
    (holder, inside) => withNote(holder, inside, note),
  );
  const ownHtml = (drawn: Sketch): string => writeHtml([drawn], FEED_FORM['data-tag']);
  const isWorking = !hasFailed && needsWorkingSign(transcript, undefined, writing.view.hidden);
  return withNote(tree.root, [rows], ownHtml(note)).join('') + (isWorking ? ownHtml(div('working-room')) : '');
}
