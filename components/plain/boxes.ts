/** The plain form of code, output and diffs. Code has no colours, since the grammars load later. */
import { ansiRuns } from '../content/ansi-runs.js';
import { DiffPainter } from '../content/diff-painter.js';
import { asHunks, DiffRows } from '../content/diff-rows.js';
import { languageName } from '../content/highlight/grammars.js';
import { sketch, type Sketch } from '../content/sketch.js';
import { LIVE_LINES, withoutBlankEnd } from '../content/text-box/output-box.js';
import { clampedStart, MAX_WHOLE_PIECES, Pieces } from '../content/text-box/pieces.js';
import { lineSketches } from '../content/text-box/runs.js';
import { restKeyOf } from '../context/plain-choices.js';
import type { FileDiff } from '../model/action.js';
import type { TerminalPart } from '../queries/body.js';
import { MAX_LINES } from '../renderers/parts.js';
import { settleOutput } from '../text/ansi.js';
import { hunksOf } from '../text/hunks.js';
import { markDirectionControls, reveal } from '../text/invisible.js';
import { div, restSketches, styledAs, type PlainSetting } from './form.js';

/** On a touch screen, a box's copy button has a column of its own. */
export const COPY_CORNER = div('corner', div('copies'));

interface Box {
  readonly text: string;
  /** Draws all of the text, or its start. */
  readonly paint: (text: string) => readonly Sketch[];
  readonly maxLines?: number | undefined;
  readonly wrap?: boolean | undefined;
  /** The copy button is there, and not in the box. */
  readonly hasHeader?: boolean | undefined;
  /** In characters, for a text of so many lines. */
  readonly gutterWidth?: ((lines: number) => number) | undefined;
}

function boxSketch({ text, paint, maxLines, wrap, hasHeader, gutterWidth }: Box, setting: PlainSetting): Sketch {
  const { words, callId } = setting;
  const pieces = new Pieces();
  pieces.update(text);
  const { lineCount = 0, stop = text.length } = maxLines ? clampedStart(text, maxLines) : {};
  const wraps = wrap || pieces.hasCutLine;
  const upTo = (end: number): Sketch => {
    const scrolls = pieces.count > MAX_WHOLE_PIECES && end === text.length;
    const gutter = gutterWidth ? ` gutter-${gutterWidth(pieces.lineCount)}` : '';
    const shown = {
      tag: 'div',
      attributes: {
        class: `text${wraps ? ' wraps' : ''}${scrolls ? ' scrolls' : ''}`,
        tabindex: !wraps || scrolls ? '0' : undefined,
      },
      children: [div(`pieces${gutter}`, sketch('div', paint(text.slice(0, end)), 'piece'))],
    };
    return div('text-box', shown, hasHeader ? '' : COPY_CORNER);
  };
  if (stop >= text.length) return upTo(text.length);
  const count = pieces.lineCount - lineCount;
  const more = count > 0 ? words.say('moreLines', { count }) : words.say('showAllText');
  const summary = [sketch('span', [more], 'closed'), sketch('span', [words.say('showLessText')], 'when-open')];
  const content = (): Sketch[] => [upTo(text.length)];
  return div(
    'clamped',
    upTo(stop),
    ...restSketches({ key: callId && restKeyOf(callId), className: 'more', summary, content }, setting),
  );
}

export interface Code {
  readonly content?: string;
  readonly language?: string;
  readonly startLine?: number;
  readonly maxLines?: number;
  readonly wrap?: boolean;
  readonly header?: boolean;
}

/** The numbers stand apart, so that the browser's find and a selection see only the code. */
function numberedSketch(text: string, first: number): Sketch {
  const numbers = text
    .replace(/\n$/, '')
    .split('\n')
    .map((_, index) => first + index);
  const gutter = {
    tag: 'span',
    attributes: { class: 'gutter', 'aria-hidden': 'true' },
    children: [numbers.join('\n')],
  };
  return div('line', gutter, markDirectionControls(text));
}

export function plainCode(
  { content, language, startLine, maxLines, wrap, header }: Code,
  setting: PlainSetting,
): Sketch {
  const box = {
    text: content || '\n',
    paint: (text: string) => [startLine === undefined ? markDirectionControls(text) : numberedSketch(text, startLine)],
    maxLines,
    wrap,
    hasHeader: header,
    gutterWidth: startLine === undefined ? undefined : (lines: number) => String(startLine + lines - 1).length,
  };
  const name = header ? div('header copies', languageName(language) || setting.words.say('boxCode')) : '';
  return styledAs('tool-code', [div('payload', name, boxSketch(box, setting))]);
}

function outputSketch(output = '', setting: PlainSetting, isLive = false): Sketch {
  const whole = withoutBlankEnd(settleOutput(output));
  const text = isLive ? whole.split('\n').slice(-LIVE_LINES).join('\n') : whole;
  const paint = (shown: string): Sketch[] => lineSketches([{ runs: ansiRuns(shown, '') }]);
  return text && boxSketch({ text, paint, maxLines: MAX_LINES, wrap: true }, setting);
}

export function plainTerminal(part: Omit<TerminalPart, 'type'>, setting: PlainSetting): Sketch {
  const { words } = setting;
  const command = outputSketch(reveal(part.command ?? ''), setting);
  const output = outputSketch(part.output, setting, part.streaming);
  const stderr = outputSketch(part.stderr, setting, part.streaming);
  const parts = [
    command && div('command', sketch('span', ['$ '], 'gutter'), command),
    output && sketch('div', [output]),
    stderr && div('stderr', div('gutter', words.say('boxStderr')), stderr),
    output || stderr || part.streaming ? '' : div('empty', words.say('noOutput')),
  ].filter(Boolean);
  return parts.length ? styledAs('tool-terminal', [div('payload', ...parts)]) : '';
}

function diffSketch(diff: FileDiff, setting: PlainSetting): Sketch {
  const hunks = 'hunks' in diff ? asHunks(diff.hunks) : hunksOf(diff.before, diff.after);
  const sideBySide = (isSplit: boolean): Sketch => {
    const rows = new DiffRows(hunks, isSplit, 'hunks' in diff);
    const { text, digits } = rows;
    const paint = (): Sketch[] =>
      lineSketches(new DiffPainter(rows).paint({ index: 0, text, start: 0, line: 0, continues: false }));
    const box = { text, paint, wrap: true, gutterWidth: () => (digits ? digits + 2 : 1) };
    const drawn = text ? boxSketch(box, setting) : div('empty', setting.words.say('noChanges'));
    return div(isSplit ? 'payload split' : 'payload', drawn);
  };
  // Only the page knows whether there is room for two sides, so its styles choose.
  return styledAs('tool-diff', [
    setting.isNarrow ? sideBySide(false) : div('either', sideBySide(false), sideBySide(true)),
  ]);
}

export const plainDiffs = (diffs: readonly FileDiff[], setting: PlainSetting): Sketch[] =>
  diffs.map((diff) => diffSketch(diff, setting));
