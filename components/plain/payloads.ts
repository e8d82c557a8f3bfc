/** The plain form of bodies and attachments. A feed fetches this only once a stand-in has one. */
import { sketch, type ElementSketch, type Sketch } from '../content/sketch.js';
import type { ContentBlock, MediaBlock, Message, Result, SourceBlock } from '../model/items.js';
import { describeBlocks, splitAttachments } from '../queries/body.js';
import { describeCall, describeLoneResult } from '../queries/call-body.js';
import { safeLink } from '../text/safe-url.js';
import { notesWithoutVerdict } from './approval.js';
import { bodySketches, detailSketch, sourcesSketch } from './body.js';
import { plainCode } from './boxes.js';
import { div, styledAs, type CountedCall, type PlainSetting } from './form.js';
import { plainMedia } from './media.js';

export { plainApproval } from './approval.js';
export { plainDiffs, plainTerminal } from './boxes.js';
export { plainStrip } from './media.js';

export function plainCallBody(call: CountedCall, setting: PlainSetting): Sketch {
  const { words, view, reader } = setting;
  const body = bodySketches(describeCall({ call, output: call.output, words, cwd: view.cwd }), {
    ...setting,
    callId: reader ? undefined : call.id,
  });
  return div('opened', sketch('div', [...body, ...(reader ? [] : notesWithoutVerdict(call, setting))], 'detail'));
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
