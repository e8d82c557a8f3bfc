import { withDigitsOf } from './digits.js';
import { jsonOf } from './json-text.js';
import { isFields } from './narrow.js';

/** Controls, direction marks, odd spaces and whatever else is drawn as nothing, apart from ordinary white space. */
const INVISIBLE = /(?![ \t\n]|\r\n)[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

const codeOf = (character: string): string =>
  `⟨U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}⟩`;

/** These reorder the text after them, so that `txt.sh` can read as `hs.txt`. */
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

/** For a path, a command or a URL: each character that would reorder it is shown by its code. */
export const markDirectionControls = (text: string): string => text.replace(DIRECTION_CONTROLS, codeOf);

export const reveal = (text: string): string => text.replace(INVISIBLE, codeOf);

/** A copy of an input in which every key and text shows all of its characters. */
export function revealAll(input: unknown): { input: unknown; hadInvisible: boolean } {
  let hadInvisible = false;
  const revealText = (text: string): string => {
    const revealed = reveal(text);
    hadInvisible ||= revealed !== text;
    return revealed;
  };
  const copy = (value: unknown): unknown => {
    if (typeof value === 'string') return revealText(value);
    if (Array.isArray(value)) return withDigitsOf(value, value.map(copy));
    if (!isFields(value)) return value;
    const entries = Object.entries(value).map(([key, part]) => [revealText(key), copy(part)] as const);
    return withDigitsOf(value, Object.fromEntries(entries));
  };
  try {
    return { input: copy(input), hadInvisible };
  } catch {
    // Too deep to walk, or circular.
    return { input: revealText(jsonOf(input)), hadInvisible };
  }
}
