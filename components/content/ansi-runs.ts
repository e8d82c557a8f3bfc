import { COLOR_REACH, ESCAPE } from '../text/ansi.js';
import type { Run } from './text-box/runs.js';

/** One of the 16 themed colours, or a CSS colour. */
type Color = number | string;

interface Pen {
  color?: Color;
  ground?: Color;
  readonly effects: Set<string>;
}

const EFFECTS: Readonly<Record<number, string>> = {
  1: 'bold',
  2: 'dim',
  3: 'italic',
  4: 'underline',
  7: 'inverse',
  9: 'struck',
};

const rgb = (channels: number[]): string => `rgb(${[0, 1, 2].map((at) => Math.min(channels[at] ?? 0, 255)).join()})`;

function paletteColor(index: number): Color {
  if (index < 16) return index;
  if (index >= 232) return rgb(Array<number>(3).fill(8 + (index - 232) * 10));
  return rgb([36, 6, 1].map((size) => Math.floor((index - 16) / size) % 6).map((step) => step && 55 + step * 40));
}

/** Takes `5;n` or `2;r;g;b` off the front of `codes`. */
const takeColor = (codes: number[]): Color =>
  codes.shift() === 5 ? paletteColor(codes.shift() ?? 0) : rgb(codes.splice(0, 3));

function applyCodes(pen: Pen, parameters: string): void {
  // The colon forms: `38:2::r:g:b` has a slot for a colour space, and `4:3` is a style of underline.
  const codes = parameters
    .replace(/:2:\d*(?=(:\d*){3})/g, ':2')
    .replace(/(^|;)4:(\d)/g, (_, before: string, style: string) => before + (style === '0' ? '24' : '4'))
    .split(/[;:]/, 64)
    .map(Number);
  if (codes.some(Number.isNaN)) return;
  for (let code; (code = codes.shift()) !== undefined;) {
    const effect = EFFECTS[code];
    const side = code < 40 || (code >= 90 && code < 100) ? 'color' : 'ground';
    if (code === 0) {
      pen.color = pen.ground = undefined;
      pen.effects.clear();
    } else if (effect) pen.effects.add(effect);
    else if (code > 21 && code < 30) {
      pen.effects.delete(EFFECTS[code - 20] ?? '');
      if (code === 22) pen.effects.delete('bold');
    } else if (code === 58) takeColor(codes);
    else if (code >= 30 && code < 50)
      pen[side] = code % 10 < 8 ? code % 10 : code % 10 === 8 ? takeColor(codes) : undefined;
    else if (code >= 90 && code < 108 && code % 10 < 8) pen[side] = 8 + (code % 10);
  }
}

/** A ground is drawn as a tint under the ordinary text colour, since a program's own pairs suit only its own theme. */
function runOf(text: string, { color, ground, effects }: Pen): Run {
  const tint = effects.has('inverse') ? (color ?? 7) : ground;
  const ink = tint ?? color;
  const classes = [...effects];
  if (ink !== undefined)
    classes.push(tint === undefined ? 'inked' : 'tinted', `ansi-${typeof ink === 'number' ? ink : 'exact'}`);
  return { text, className: classes.join(' '), style: typeof ink === 'string' ? `--exact:${ink}` : undefined };
}

function write(text: string, pen: Pen, runs?: Run[]): void {
  let done = 0;
  for (const match of text.matchAll(ESCAPE)) {
    if (match.index > done) runs?.push(runOf(text.slice(done, match.index), pen));
    if (match[2] === 'm') applyCodes(pen, match[1] ?? '');
    done = match.index + match[0].length;
  }
  if (done < text.length) runs?.push(runOf(text.slice(done), pen));
}

/** Settled output as styled runs, starting in the colours that the output `before` it left in force. */
export function ansiRuns(text: string, before: string): Run[] {
  const pen: Pen = { effects: new Set() };
  if (before.includes('\x1b')) {
    const last = before.lastIndexOf('\x1b');
    write(before.slice(Math.max(0, last - COLOR_REACH), last + 64), pen);
  }
  const runs: Run[] = [];
  write(text, pen, runs);
  return runs;
}
