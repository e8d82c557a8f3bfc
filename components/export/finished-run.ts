import { RowTree } from '../queries/row-tree.js';
import type { Row } from '../queries/row.js';
import { Transcript } from '../transcript/transcript.js';

/** A copy of a run in which nothing runs any more, and its rows. The transcript itself is left as it is. */
export function finishedRun(transcript: Transcript): { run: Transcript; rows: readonly Row[] } {
  const run = new Transcript();
  run.push(transcript.toJSON());
  run.end();
  const tree = new RowTree(run);
  tree.refresh();
  return { run, rows: tree.root.children ?? [] };
}
