/** The words for what was done in a browser or on a desktop, and the screenshots of a run of such calls. */
import type { Words } from '../language/words.js';
import type { ComputerAction, ComputerStep, Gesture, Point } from '../model/action.js';
import type { MediaBlock } from '../model/items.js';
import { oneLine } from '../text/one-line.js';
import { attachmentsOf } from './outcome.js';
import type { Report } from './tally.js';
import { sayVerb, type Verb } from './verb.js';

const VERBS: Record<Exclude<Gesture, 'other'>, Verb> = {
  navigate: 'Navigate',
  back: 'GoBack',
  forward: 'GoForward',
  click: 'Click',
  'double-click': 'DoubleClick',
  'triple-click': 'TripleClick',
  'right-click': 'RightClick',
  'middle-click': 'MiddleClick',
  hover: 'Hover',
  drag: 'Drag',
  scroll: 'Scroll',
  type: 'Type',
  press: 'Press',
  select: 'Select',
  fill: 'Fill',
  upload: 'Upload',
  screenshot: 'Screenshot',
  zoom: 'Zoom',
  read: 'ReadPage',
  wait: 'Wait',
};

const DIRECTIONS = { up: 'scrollUp', down: 'scrollDown', left: 'scrollLeft', right: 'scrollRight' } as const;

/** After these, the last screenshot no longer shows what is under the pointer. */
const MOVES_PAGE: readonly Gesture[] = ['navigate', 'back', 'forward', 'scroll'];

export function computerVerb({ steps: [first, second], inBrowser }: ComputerAction): Verb {
  if (first && !second && first.does !== 'other') return VERBS[first.does];
  return inBrowser ? 'UseBrowser' : 'UseComputer';
}

function stepSubject({ does, target, text, at, to, direction }: ComputerStep, words: Words): string {
  if (direction) return words.say(DIRECTIONS[direction]);
  if (text) {
    const shown = does === 'press' ? text : words.say('quotedText', { text });
    return target ? words.say('textInTarget', { text: shown, target }) : shown;
  }
  return target ?? [at, to].flatMap((point) => (point ? `(${point.x}, ${point.y})` : [])).join(' → ');
}

function stepText(step: ComputerStep, status: Report['status'], words: Words): string {
  const verb = step.does === 'other' ? '' : sayVerb(VERBS[step.does], status, words);
  return oneLine(`${verb} ${stepSubject(step, words)}`);
}

/** What follows the verb. A batch names each of its steps. */
export function computerSummary({ steps }: ComputerAction, status: Report['status'], words: Words): string {
  const [first, second] = steps;
  if (first && !second) return stepSubject(first, words);
  return steps.map((step) => stepText(step, status, words)).join(' · ');
}

export interface Screenshot {
  readonly image: MediaBlock;
  /** The call that returned it. */
  readonly source: Report;
  /** The clicks that were aimed at it, in its own pixels. */
  readonly clicks: { readonly step: ComputerStep; readonly at: Point; readonly status: Report['status'] }[];
}

const stepsOf = ({ call: { action } }: Report): readonly ComputerStep[] =>
  action.kind === 'computer' ? action.steps : [];

/** A call returns the screen as it is afterwards, so its click belongs on the screenshot before. */
export function screenshotsOf(reports: readonly Report[]): Screenshot[] {
  const screenshots: Screenshot[] = [];
  let seen: Screenshot | undefined;
  for (const source of reports) {
    const { status } = source;
    const steps = stepsOf(source);
    const wasTried = status !== 'denied' && status !== 'skipped' && status !== 'streaming';
    for (const step of wasTried ? steps : []) {
      if (step.at && step.does.endsWith('click')) seen?.clicks.push({ step, at: step.at, status });
      if (MOVES_PAGE.includes(step.does)) seen = undefined;
    }
    for (const image of attachmentsOf({ status, result: source.call.result })) {
      if (image.type !== 'media' || image.kind !== 'image') continue;
      const screenshot = { image, source, clicks: [] };
      screenshots.push(screenshot);
      if (!steps.at(-1)?.reframed) seen = screenshot;
    }
  }
  return screenshots;
}

/** Says what is marked on a screenshot, or else what led to it. */
export function captionOf({ source, clicks }: Screenshot, words: Words): string {
  if (clicks.length)
    return words.say('screenshotMarked', {
      steps: clicks.map(({ step, status }) => stepText(step, status, words)).join(' · '),
    });
  return stepsOf(source)
    .map((step) => stepText(step, source.status, words))
    .join(' · ');
}
