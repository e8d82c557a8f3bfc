/** The plain form of bodies and attachments. A feed fetches this only once a stand-in has one. */
import { iconSketch, sketch, type ElementSketch, type Sketch } from '../content/sketch.js';
import { restKeyOf } from '../context/plain-choices.js';
import type { Approval, ContentBlock, MediaBlock, Message, Result, SourceBlock } from '../model/items.js';
import {
  describeBlocks,
  describeSource,
  isBodyList,
  splitAttachments,
  type Body,
  type CodePart,
  type DataPart,
  type Part,
} from '../queries/body.js';
import { describeCall, describeLoneResult } from '../queries/call-body.js';
import { stepTitle, stepWord } from '../queries/call-line.js';
import { placedDiffs } from '../queries/file-texts.js';
import { mayBeAsked } from '../queries/tally.js';
import { hitsByFile } from '../renderers/hits.js';
import { clampedCauseOf, MAX_LINES, MAX_WORDS_LENGTH, STEP_MARKS } from '../renderers/parts.js';
import { markDirectionControls } from '../text/invisible.js';
import { safeLink } from '../text/safe-url.js';
import { requestNotes, requestSketch, verdictOf } from './approval.js';
import { plainCode, plainDiffs, plainTerminal } from './boxes.js';
import { plainData } from './data.js';
import { div, restSketches, styledAs, worded, type CountedCall, type PlainSetting } from './form.js';
import { plainMedia } from './media.js';
import { plainProse } from './prose.js';

export { plainDiffs, plainTerminal };
export { plainStrip } from './media.js';

const wrappedCode = (content: string, setting: PlainSetting): Sketch =>
  plainCode({ content, maxLines: MAX_LINES, wrap: true }, setting);

const fileText = (content: string, startLine: number, setting: PlainSetting): Sketch =>
  plainCode({ content, startLine, maxLines: MAX_LINES }, setting);

const wordsSketch = (text: string, setting: PlainSetting): Sketch =>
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

const sourcesSketch = (sources: readonly SourceBlock[], className: string, setting: PlainSetting): Sketch =>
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

function bodySketches(body: Body, setting: PlainSetting): Sketch[] {
  if (!body) return [];
  return isBodyList(body) ? body.flatMap((inner) => bodySketches(inner, setting)) : partSketches(body, setting);
}

const detailSketch = (body: Body, setting: PlainSetting): Sketch =>
  sketch('div', bodySketches(body, setting), 'detail');

const describedCall = (call: CountedCall, { words, view }: PlainSetting): Body =>
  describeCall({ call, output: call.output, words, cwd: view.cwd });

/** What a request said opens from its verdict, or stands here if that is not drawn. */
export function plainCallBody(call: CountedCall, setting: PlainSetting): Sketch {
  const { approval } = call;
  const { words, reader } = setting;
  const notes =
    approval && !reader && !verdictOf(call, approval, words).isDrawn ? requestNotes(approval, call, words) : [];
  const body = bodySketches(describedCall(call, setting), {
    ...setting,
    restKey: reader ? undefined : restKeyOf(call.id),
  });
  return div('opened', sketch('div', [...body, ...notes], 'detail'));
}

export function plainApproval(call: CountedCall, approval: Approval, setting: PlainSetting): Sketch {
  const { words } = setting;
  if (!approval.decision && mayBeAsked(call.status))
    return styledAs('tool-approval', [
      requestSketch(call, approval, bodySketches(describedCall(call, setting), setting), words),
    ]);
  const { verdict, isDrawn } = verdictOf(call, approval, words);
  const notes = isDrawn ? requestNotes(approval, call, words) : [];
  const content = (): Sketch[] => [sketch('div', notes, 'detail')];
  return styledAs('tool-approval', notes.length ? restSketches({ summary: [verdict], content }, setting) : [verdict]);
}

export const plainLoneResult = (result: Result, setting: PlainSetting): Sketch =>
  detailSketch(describeLoneResult(result, setting.words), setting);

export function plainAttachments(
  blocks: readonly ContentBlock[],
  from: Message['from'],
  setting: PlainSetting,
): Sketch[] {
  const { pictures, others } = splitAttachments(blocks, from);
  const thumbnails = pictures.map((picture) => plainMedia(picture, setting, true));
  const sources = blocks.filter((block) => block.type === 'source');
  return [
    pictures.length ? div('attachments', sketch('div', thumbnails, 'thumbnails')) : '',
    others.length ? div('attachments', detailSketch(describeBlocks(others), setting)) : '',
    sources.length ? div('attachments detail', sourcesSketch(sources, 'sources numbered', setting)) : '',
  ];
}

/** In place of one of the elements that Markdown is drawn with. */
export function plainPayload({ tag, properties = {} }: ElementSketch, setting: PlainSetting): Sketch {
  if (tag === 'tool-code') return div('fence', plainCode(properties, setting));
  if (tag === 'tool-media') return sketch('span', [plainMedia(properties.block as MediaBlock, setting)], 'media');
  const { number, source } = properties as { number: number; source: SourceBlock };
  const href = safeLink(source.url);
  const attributes = { class: 'mark', href, rel: href && 'noopener noreferrer' };
  return styledAs(tag, [{ tag: href ? 'a' : 'span', attributes, children: [setting.words.number(number)] }], 'span');
}
