/** What a user may take out of a run before sharing it, with or without masking. */
import type { Item } from '../../model/items.js';
import type { SavedTranscript } from '../../model/saving.js';
import { withDigitsOf } from '../../text/digits.js';
import { asFields, asList, asText, isFields, type Fields } from '../../text/narrow.js';
import { Transcript } from '../../transcript/transcript.js';
import { HomeFolders } from './home-folders.js';
import { holdsImage, isImage, withoutImages } from './inline-images.js';

export interface LeaveOutOptions {
  /** Writes a user's home folder as `~`. */
  readonly shortenHome?: boolean | undefined;
  /** Keeps only the names of images, which may show what no pattern can find. */
  readonly omitImages?: boolean | undefined;
  readonly omitThinking?: boolean | undefined;
}

/** Gives the text that is to stand for one. `field` is the name of the field that holds it. */
type Rewrite = (text: string, field?: string) => string;

const TEXT_FILE = /^(?:text\/|application\/(?:json|xml|x?-?yaml))/;

const withoutThinking = (items: readonly Item[]): Item[] =>
  items
    .filter(({ kind }) => kind !== 'thinking')
    .map((item) => ('items' in item ? { ...item, items: withoutThinking(item.items) } : item));

/** Copies saved data with each of its texts rewritten, and without images if `omitImages` is set. */
function rewritten(saved: SavedTranscript, rewrite: Rewrite, omitImages = false): SavedTranscript {
  function copy(value: unknown, field: string, isInImage: boolean): unknown {
    if (typeof value === 'string') return rewrite(value, field);
    if (isFields(value)) return copyFields(value, omitImages && isImage(value, field, isInImage));
    if (!Array.isArray(value)) return value;
    const list = asList(value)
      .filter((each) => !(omitImages && holdsImage(field, each, false)))
      .map((each) =>
        field === 'lines' && isSigned(each) ? each.charAt(0) + rewrite(each.slice(1)) : copy(each, field, isInImage),
      );
    return withDigitsOf(value, list);
  }

  function copyFields(fields: Fields, isInImage: boolean): Fields {
    const copied = new Map<string, unknown>();
    for (const [field, value] of Object.entries(fields)) {
      if (omitImages && holdsImage(field, value, isInImage)) continue;
      let key = rewrite(field);
      // Two users' folders may come to the same key.
      if (copied.has(key)) key += ` (${copied.size + 1})`;
      const isFile = fields.type === 'media' && field === 'data' && typeof value === 'string';
      copied.set(key, isFile ? rewrittenFile(value, fields, rewrite) : copy(value, field, isInImage));
    }
    if (fields.kind === 'message' && copied.has('attachments') && copied.get('text') !== fields.text)
      copied.set(
        'attachments',
        withCitationsMoved(asList(copied.get('attachments')), asText(fields.text) ?? '', rewrite),
      );
    return withDigitsOf(fields, Object.fromEntries(copied));
  }

  return copy(saved, '', false) as SavedTranscript;
}

/** A line of a diff, whose first character is not part of its text. */
const isSigned = (line: unknown): line is string => typeof line === 'string' && /^[+-]/.test(line);

/** An attached text file is encoded, but no less readable for that. */
function rewrittenFile(data: string, { mediaType }: Fields, rewrite: Rewrite): string {
  if (!TEXT_FILE.test(asText(mediaType) ?? '')) return data;
  try {
    const text = new TextDecoder().decode(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
    const changed = rewrite(text);
    if (changed === text) return data;
    return btoa(Array.from(new TextEncoder().encode(changed), (byte) => String.fromCharCode(byte)).join(''));
  } catch {
    return rewrite(data);
  }
}

/** A citation is an offset into its message, so it moves by what the passages before it lose. */
function withCitationsMoved(attachments: readonly unknown[], text: string, rewrite: Rewrite): Fields[] {
  const blocks = attachments.map(asFields);
  const offsets = blocks.flatMap(({ citedAt }) => asList(citedAt).map(Number)).sort((a, b) => a - b);
  const moved = new Map<unknown, number>();
  let length = 0;
  offsets.forEach((offset, index) =>
    moved.set(offset, (length += rewrite(text.slice(offsets[index - 1], offset)).length)),
  );
  return blocks.map((block) =>
    block.citedAt ? { ...block, citedAt: asList(block.citedAt).map((at) => moved.get(at)) } : block,
  );
}

function withHomeShortened(saved: SavedTranscript): SavedTranscript {
  const homes = new HomeFolders();
  rewritten(saved, (text, field) => (homes.learn(text, field), text));
  const short = rewritten(saved, (text) => homes.shorten(text));
  // A working folder of one character is taken for the root, under which no path is shown relative.
  return short.cwd === '~' ? { ...short, cwd: '~/' } : short;
}

/** Saved data without what the options name. With none of them it is the same data. */
export function leaveOutOfSaved(saved: SavedTranscript, options: LeaveOutOptions): SavedTranscript {
  let left = saved;
  if (options.omitImages) left = rewritten(left, withoutImages, true);
  if (options.shortenHome) left = withHomeShortened(left);
  return options.omitThinking ? { ...left, items: withoutThinking(left.items) } : left;
}

/** A new transcript without what the options name. Nothing is masked. */
export function leaveOut(transcript: Transcript, options: LeaveOutOptions): Transcript {
  const copy = new Transcript();
  copy.push(leaveOutOfSaved(transcript.toSaved(), options));
  return copy;
}
