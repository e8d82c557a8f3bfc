import ban from 'lucide/dist/esm/icons/ban.mjs';
import check from 'lucide/dist/esm/icons/check.mjs';
import circleDashed from 'lucide/dist/esm/icons/circle-dashed.mjs';
import circleMinus from 'lucide/dist/esm/icons/circle-minus.mjs';
import circleStop from 'lucide/dist/esm/icons/circle-stop.mjs';
import circleX from 'lucide/dist/esm/icons/circle-x.mjs';
import clock from 'lucide/dist/esm/icons/clock.mjs';
import loader from 'lucide/dist/esm/icons/loader-circle.mjs';
import shield from 'lucide/dist/esm/icons/shield-question-mark.mjs';
import type { IconShape } from '../content/icon.js';
import { iconSketch, sketch, type ElementSketch } from '../content/sketch.js';
import type { Words } from '../language/words.js';
import type { Status } from '../model/items.js';
import { statusWord } from '../queries/status-line.js';

const MARKS: Record<Status, IconShape> = {
  streaming: circleDashed,
  awaiting: shield,
  queued: clock,
  running: loader,
  background: clock,
  done: check,
  error: circleX,
  denied: ban,
  skipped: circleMinus,
  interrupted: circleStop,
  unanswered: circleMinus,
};

export const asStatus = (value: unknown): Status | undefined =>
  typeof value === 'string' && Object.hasOwn(MARKS, value) ? (value as Status) : undefined;

/** A status as a word and an icon. The word is always spoken, and drawn when `worded`. */
export const statusSketch = (
  status: Status,
  words: Words,
  worded: boolean,
  word = statusWord(status, words),
): ElementSketch => ({
  tag: 'span',
  attributes: { part: 'status', class: `status ${status}` },
  children: [sketch('span', [word], worded ? 'word' : 'spoken'), iconSketch(MARKS[status])],
});
