import { markDirectionControls } from '../../text/invisible.js';
import { fileLinesIn } from '../../text/file-lines.js';
import type { PathTarget } from '../../text/paths.js';
import { pathLinkSketch } from '../open-path.js';
import { joinTexts, type Sketch } from '../sketch.js';

/** Text in one style. */
export interface Run {
  readonly text: string;
  readonly className?: string;
  readonly style?: string;
  /** Runs in succession that share this object are one link. */
  readonly link?: PathTarget;
}

export interface Line {
  /** The line's runs, including its line break. */
  readonly runs: readonly Run[];
  readonly className?: string;
  /** Drawn before the line, and not selected with it. */
  readonly gutter?: string;
}

export function splitLines(runs: readonly Run[]): Run[][] {
  const lines: Run[][] = [];
  let line: Run[] | undefined;
  for (const run of runs) {
    for (let start = 0, end; start < run.text.length; start = end) {
      end = run.text.indexOf('\n', start) + 1 || run.text.length;
      if (!line) lines.push((line = []));
      line.push({ ...run, text: run.text.slice(start, end) });
      if (run.text[end - 1] === '\n') line = undefined;
    }
  }
  return lines;
}

/** The runs between two offsets in their text. */
export function sliceRuns(runs: readonly Run[], start: number, end = Infinity): Run[] {
  let offset = 0;
  return runs.flatMap((run) => {
    const text = run.text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += run.text.length;
    return text ? [{ ...run, text }] : [];
  });
}

export const textOf = (runs: readonly Run[]): string => runs.map(({ text }) => text).join('');

/** Makes a link of each `file:line` in a line. Colours may change inside one. */
export function withFileLinks(runs: readonly Run[]): Run[] {
  let done = 0;
  const linked = fileLinesIn(textOf(runs)).flatMap((link) => {
    const before = sliceRuns(runs, done, link.start);
    done = link.end;
    return [...before, ...sliceRuns(runs, link.start, link.end).map((run) => ({ ...run, link }))];
  });
  return [...linked, ...sliceRuns(runs, done)];
}

function runSketch({ text, className, style }: Run): Sketch {
  const shown = markDirectionControls(text);
  return className ? { tag: 'span', attributes: { class: className, style }, children: [shown] } : shown;
}

function runSketches(runs: readonly Run[]): Sketch[] {
  const sketches: Sketch[] = [];
  let label: Sketch[] = [];
  runs.forEach((run, index) => {
    if (run.link && run.link !== runs[index - 1]?.link) sketches.push(pathLinkSketch(run.link, (label = [])));
    (run.link ? label : sketches).push(runSketch(run));
  });
  return joinTexts(sketches);
}

/** Lines get an element each only where they have a gutter. */
export function lineSketches(lines: readonly Line[]): Sketch[] {
  if (lines[0]?.gutter === undefined) return runSketches(lines.flatMap(({ runs }) => runs));
  return lines.map(({ runs, className = '', gutter = '' }) => ({
    tag: 'div',
    attributes: { class: `line ${className}` },
    children: [{ tag: 'span', attributes: { class: 'gutter' }, children: [gutter] }, ...runSketches(runs)],
  }));
}
