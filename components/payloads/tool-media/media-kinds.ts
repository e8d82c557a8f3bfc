import sound from 'lucide/dist/esm/icons/audio-lines.mjs';
import file from 'lucide/dist/esm/icons/file-text.mjs';
import film from 'lucide/dist/esm/icons/film.mjs';
import image from 'lucide/dist/esm/icons/image.mjs';

/** The icon and the name of each kind of medium. */
export const MEDIA_KINDS = {
  image: { shape: image, word: 'mediaImage' },
  audio: { shape: sound, word: 'mediaAudio' },
  video: { shape: film, word: 'mediaVideo' },
  document: { shape: file, word: 'mediaDocument' },
} as const;
