import { Words } from '../../language/words.js';
import type { MediaBlock, Status } from '../../model/items.js';
import { mediaSource } from '../../model/media-source.js';

/** An export is written where the reader's language and time zone are not known. */
export const words = new Words('en');

export const statusWord = (status: Status): string =>
  words.say(`status${(status.charAt(0).toUpperCase() + status.slice(1)) as Capitalize<Status>}`);

/** A moment in UTC, in parts. Nothing, if it is no date. */
export function momentOf(epochMs: number | undefined): { iso: string; clock: string; whole: string } | undefined {
  const date = new Date(epochMs || NaN);
  if (Number.isNaN(date.getTime())) return undefined;
  const iso = date.toISOString();
  const [day = '', time = ''] = iso.split('T');
  const clock = time.slice(0, 'hh:mm'.length);
  return { iso, clock, whole: `${day} ${clock} UTC` };
}

const MEDIA_KINDS = {
  image: 'mediaImage',
  audio: 'mediaAudio',
  video: 'mediaVideo',
  document: 'mediaDocument',
} as const;

/** "Image: cart.png", or only its kind. */
export function mediaName(media: MediaBlock): string {
  const { kind, name } = mediaSource(media);
  return words.say(MEDIA_KINDS[kind]) + (name ? `: ${name}` : '');
}
