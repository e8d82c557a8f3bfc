import type { Fold } from '../queries/view.js';
import { RowTree } from '../queries/row-tree.js';
import { Transcript } from '../transcript/transcript.js';
import { markupOf, openingTag } from './markup.js';

export interface HTMLOptions {
  readonly fold?: Fold;
  /** Puts a `transcript-toolbar` first. */
  readonly toolbar?: boolean;
}

/** The transcript as a `tool-transcript` of declarative tags. What still runs is written as `interrupted`. */
export function toHTML(transcript: Transcript, { fold, toolbar }: HTMLOptions = {}): string {
  const finished = new Transcript();
  finished.push(transcript.toJSON());
  finished.end();
  const tree = new RowTree(finished);
  tree.refresh();
  const controls = toolbar ? '\n<transcript-toolbar></transcript-toolbar>' : '';
  return `${openingTag('tool-transcript', { fold, cwd: finished.cwd })}${controls}${markupOf(tree.root.children)}</tool-transcript>\n`;
}
