/** The plain form of media. Only what is in the markup itself is shown. Anything else is a link, so that no host is asked. */
import { iconSketch, sketch, type ElementSketch, type Sketch } from '../content/sketch.js';
import type { MediaBlock } from '../model/items.js';
import { mediaSource } from '../model/media-source.js';
import { MEDIA_KINDS } from '../payloads/tool-media/media-kinds.js';
import { captionOf, type Screenshot } from '../queries/computer-use.js';
import { markDirectionControls } from '../text/invisible.js';
import { div, styledAs, worded, type PlainSetting } from './form.js';

function contentOf(media: MediaBlock, { words }: PlainSetting, isThumbnail: boolean): Sketch {
  const { kind, url, host, isAllowed, fileName, name = words.say(MEDIA_KINDS[kind].word) } = mediaSource(media);
  const chip = (note: string, attributes?: ElementSketch['attributes']): Sketch => ({
    tag: attributes ? 'a' : 'span',
    attributes: { class: 'chip', ...attributes },
    children: [
      iconSketch(MEDIA_KINDS[kind].shape),
      sketch('span', [sketch('bdi', [name]), ' ', sketch('span', [note], 'note')]),
    ],
  });
  if (!url) return chip('');
  if (host || isAllowed) return chip(host ?? '', { href: url, target: '_blank', rel: 'noopener noreferrer' });
  if (kind === 'document') return chip(words.say('mediaDownload'), { href: url, download: fileName ?? '' });
  if (kind !== 'image')
    return { tag: kind, attributes: { controls: '', preload: 'none', 'aria-label': name, src: url } };
  return sketch(
    'span',
    [{ tag: 'img', attributes: { src: url, alt: name } }],
    isThumbnail ? 'picture small' : 'picture',
  );
}

/** A span, since it may stand in a paragraph. */
export const plainMedia = (media: MediaBlock, setting: PlainSetting, isThumbnail = false): Sketch =>
  styledAs('tool-media', [contentOf(media, setting, isThumbnail)], 'span');

/** The last screenshot, and the room of the controls that step through the others. */
export function plainStrip(screenshots: readonly Screenshot[], setting: PlainSetting): Sketch {
  const shown = screenshots.at(-1);
  if (!shown) return '';
  const { words } = setting;
  const total = screenshots.length;
  const controls = [
    div('thumbnails', div('thumbnail vacant')),
    div('steps copies', words.say('screenshotOf', { number: total, total })),
  ];
  const caption = worded('div', 'caption', markDirectionControls(captionOf(shown, words)));
  return div('strip', plainMedia(shown.image, setting), caption, ...(total > 1 ? controls : []));
}
