/** Tells from a log's bytes whether its transcript may show a text. It passes too much sooner than too little. */

/** Between two words there may be escapes, colours, Markdown's marks and a link's address. */
const gapFor = (between: string): string => String.raw`(?:\]\([^)\n]{0,1000})?[^\n]{1,${between.length * 8 + 200}}?`;
/** ASCII punctuation and white space are what JSON escapes and Markdown drops, so only what lies between them is sought. */
const WORD = /(?:[a-z\d]|[^\s\0-\x7f])+/giu;
const LONGEST_WORD = 24;
const MOST_WORDS = 3;

const COLOUR = String.raw`\\u001b\[[\d;]*[mK]`;
const LETTER_CODE = String.raw`3\d|[46][1-9a-f]|[57][\da]`;
const DISGUISES = new RegExp(String.raw`${COLOUR}|\\u00(?:${LETTER_CODE})`, 'gi');

/** More than a match can be long, so that one which two pieces of a file share is found. */
export const OVERLAP = 2 ** 12;

/** Judges a log by its start. The sieve knows no UTF-16, and text that came in pieces can be cut anywhere. */
export const cannotBeSifted = (start: string): boolean =>
  /^(?:\xff\xfe|\xfe\xff)/.test(start) ||
  /(?:delta|chunk)"(?<="(?:type|method|sessionUpdate)": ?"[\w./-]*")/i.test(start);

const hex = (code: number, digits: number): string => code.toString(16).padStart(digits, '0');

/** In either case, as UTF-8 or escaped. JSON inside JSON doubles the backslashes. */
function spellingsOf(character: string): string {
  if (character < '\x80') return character;
  const cases = new Set([character, character.toLowerCase(), character.toUpperCase()]);
  // Sigma has two small forms.
  if (cases.has('Σ')) cases.add('σ').add('ς');
  const spellings = [...cases].flatMap((each) => [
    Array.from(new TextEncoder().encode(each), (byte) => `\\x${hex(byte, 2)}`).join(''),
    each
      .split('')
      .map((unit) => `\\\\{1,4}u${hex(unit.charCodeAt(0), 4)}`)
      .join(''),
  ]);
  return `(?:${spellings.join('|')})`;
}

/** Markdown's emphasis and code may start or end inside a word. */
const patternOf = (word: string): string => [...word].map(spellingsOf).join('[*`~]{0,4}');

/** The test is given a piece of a file with one character for each byte, as Latin-1 decodes it. */
export function sieveFor(text: string): (piece: string) => boolean {
  const all = [...text.matchAll(WORD)];
  const longest = Math.max(...all.map(([word]) => word.length));
  // The engine skips ahead by the length of a pattern's first word.
  const words = all.slice(all.findIndex(([word]) => word.length === longest)).slice(0, MOST_WORDS);
  if (words.length === 0) return () => true;
  let [source, end] = ['', 0];
  for (const { 0: word, index } of words) {
    const start = [...word].slice(0, LONGEST_WORD).join('');
    source += (source && gapFor(text.slice(end, index))) + patternOf(start);
    end = index + word.length;
    if (start !== word) break;
  }
  const plain = new RegExp(source, 'i');
  const letter = `[${text.replace(/[^a-z\d]/gi, '')}\\x80-\\xff]`;
  const colourInWord = String.raw`1b(?<=${letter}.{6})\[[\d;]*[mK](?:${COLOUR})*${letter}`;
  // One pass that seeks both is quicker than two.
  const plainOrDisguised = new RegExp(String.raw`${source}|\\u00(?:${LETTER_CODE}|${colourInWord})`, 'i');
  const undisguise = (found: string): string =>
    found.length > 6 ? '' : String.fromCharCode(parseInt(found.slice(2), 16));
  return (piece) =>
    plainOrDisguised.test(piece) && (plain.test(piece) || plain.test(piece.replace(DISGUISES, undisguise)));
}
