/** Typographic and full-width punctuation, or Chinese, Japanese or Korean that follows a Latin word with no space. */
const PROSE_RESUMES =
  /[«»\u2014\u2018-\u201f\u2026\u3000-\u3004\u3008-\u301f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65]|(?<=[a-z\d][.,;:!?)]?)[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/i;

/** Scripts that put no space after an address would otherwise lend it the rest of their sentence. */
export function beforeProse(address: string): string {
  const end = address.search(PROSE_RESUMES);
  return end < 0 ? address : address.slice(0, end);
}

/** The address at the start of `word`, without the punctuation of the sentence around it. */
export function bareUrl(word: string): string {
  const address = beforeProse(word);
  let depth = 0;
  let end = 0;
  for (let at = 0; at < address.length && depth >= 0; at++) {
    const character = address[at]!;
    depth += Number('(['.includes(character)) - Number(')]'.includes(character));
    if (depth >= 0 && !".,;:!?*'".includes(character)) end = at + 1;
  }
  return address.slice(0, end);
}
