/** Paints the description of a body in its plain form. */
import { iconSketch, sketch, type Sketch } from '../content/sketch.js';
import type { SourceBlock } from '../model/items.js';
import { describeSource, isBodyList, type Body, type CodePart, type DataPart, type Part } from '../queries/body.js';
import { stepTitle, stepWord } from '../queries/call-line.js';
import { placedDiffs } from '../queries/file-texts.js';
import { hitsByFile } from '../renderers/hits.js';
import { clampedCauseOf, MAX_LINES, MAX_WORDS_LENGTH, STEP_MARKS } from '../renderers/parts.js';
import { markDirectionControls } from '../text/invisible.js';
import { plainCode, plainDiffs, plainTerminal } from './boxes.js';
import { plainData } from './data.js';
import { div, styledAs, worded, type PlainSetting } from './form.js';
import { plainMedia } from './media.js';
import { plainProse } from './prose.js';

const wrappedCode = (content: string, setting: PlainSetting): Sketch =>
  plainCode({ content, maxLines: MAX_LINES, wrap: true }, setting);

const fileText = (content: string, startLine: number, setting: PlainSetting): Sketch =>
  plainCode({ content, startLine, maxLines: MAX_LINES }, setting);

export const wordsSketch = (text: string, setting: PlainSetting): Sketch =>
  text.length > MAX_WORDS_LENGTH ? wrappedCode(text, setting) : markDirectionControls(text);

function argumentSketches(
  [name, value]: readonly [string, string | CodePart | DataPart],
  setting: PlainSetting,
): Sketch[] {
  const shown =
    typeof value === 'string'
      ? sketch('dd', [markDirectionControls(value)], 'inline')
      : sketch('dd', partSketches(value, setting), 'boxed');
  return [sketch('dt', [wordsSketch(name, setting)]), shown];
}

function sourceSketch(source: SourceBlock, setting: PlainSetting): Sketch {
  const { name, href, host, remark } = describeSource(source);
  const attributes = href ? { href, target: '_blank', rel: 'noopener noreferrer' } : undefined;
  return sketch('li', [
    { tag: href ? 'a' : 'span', attributes, children: [wordsSketch(name, setting)] },
    ' ',
    host === undefined ? '' : sketch('span', [wordsSketch(host, setting)], 'host'),
    ...bodySketches(remark, setting),
  ]);
}

export const sourcesSketch = (sources: readonly SourceBlock[], className: string, setting: PlainSetting): Sketch =>
  sketch(
    'ol',
    sources.map((source) => sourceSketch(source, setting)),
    className,
  );

function markedSketch(mark: keyof typeof STEP_MARKS, className: string, text: Sketch[], spoken: string): Sketch {
  return sketch(
    'li',
    [iconSketch(STEP_MARKS[mark].shape), worded('span', '', ...text), sketch('span', [spoken], 'spoken')],
    className,
  );
}

function partSketches(part: Part, setting: PlainSetting): Sketch[] {
  const { words, view } = setting;
  const said = (text = ''): Sketch => wordsSketch(text, setting);
  switch (part.type) {
    case 'note':
      return [worded('div', 'note', said(part.text))];
    case 'markdown':
      return [styledAs('tool-markdown', [plainProse(part.text, setting, { isWebPage: part.isWebPage })])];
    case 'code':
      return [wrappedCode(part.text, setting)];
    case 'data':
      return [plainData(part.value, setting)];
    case 'program':
      return [plainCode({ content: part.text, maxLines: MAX_LINES }, setting)];
    case 'excerpt':
      return [fileText(part.text, part.firstLine, setting)];
    case 'terminal': {
      const cause = clampedCauseOf(part);
      return [plainTerminal(part, setting), cause && worded('div', 'error-line', markDirectionControls(cause))];
    }
    case 'hits':
      return [plainTerminal({ output: hitsByFile(part.text, { words, cwd: view.cwd }) }, setting)];
    case 'edit':
      return part.wholeText === undefined
        ? plainDiffs(placedDiffs(part.file), setting)
        : [fileText(part.wholeText, 1, setting)];
    case 'file-name':
      return [div('note', { tag: 'bdi', attributes: { dir: 'ltr' }, children: [part.name] }, ` ${part.change ?? ''}`)];
    case 'arguments':
      return [
        sketch(
          'dl',
          part.entries.flatMap((entry) => argumentSketches(entry, setting)),
          'arguments',
        ),
      ];
    case 'sources':
      return [sourcesSketch(part.sources, 'sources', setting)];
    case 'media':
      return [plainMedia(part.media, setting)];
    case 'steps': {
      const steps = part.steps.map((step) => {
        const { status = 'pending' } = step;
        return markedSketch(
          status,
          STEP_MARKS[status].className,
          [said(stepTitle(step, words))],
          stepWord(step, words),
        );
      });
      return [sketch('ul', steps, 'checklist')];
    }
    case 'question': {
      const choices = part.choices.map(({ label, description, isChosen }) => {
        const text = [said(label), ' ', sketch('span', [said(description)], 'note')];
        return isChosen
          ? markedSketch('completed', 'active', text, words.say('chosen'))
          : markedSketch('pending', '', text, '');
      });
      return [worded('div', '', said(part.text)), sketch('ul', choices, 'checklist')];
    }
    case 'failure':
      return [sketch('div', bodySketches(part.body, setting), 'failure')];
    case 'list':
      return part.entries.flatMap((describe) => bodySketches(describe(), setting));
  }
}

export function bodySketches(body: Body, setting: PlainSetting): Sketch[] {
  if (!body) return [];
  return isBodyList(body) ? body.flatMap((inner) => bodySketches(inner, setting)) : partSketches(body, setting);
}

export const detailSketch = (body: Body, setting: PlainSetting): Sketch =>
  sketch('div', bodySketches(body, setting), 'detail');
