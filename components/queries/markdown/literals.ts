/** Finds the stretches of inline text in which Markdown's punctuation must mean nothing. */

export interface Literal {
  /** `verbatim` is a Windows path, a lone tilde or TeX between single dollars. `citation` is from `citations.ts`. */
  readonly type: 'verbatim' | 'tex' | 'citation';
  readonly start: number;
  readonly raw: string;
}

const CODE = /(?<!`)(?<ticks>`+)(?!`)[^]*?[^`]\k<ticks>(?!`)/.source;
const TEX = /\\\([^`]{1,2000}?\\\)|\\\[[^`]{1,2000}?\\\]|(?<!\$)\$\$[^$`]{1,2000}\$\$(?![$\d])/.source;
/** As in Pandoc, neither dollar has a space inside it, and so `$5 and $6` is no formula. */
const DOLLAR_TEX = /(?<![\w$])\$(?![\s\d])[^$`\n]{1,200}(?<![\s*_/])\$(?![\w${(])/.source;

const NAME = /[^\s\\`*"<>|,;\u3000-\u303f\uff00-\uffef]/.source;
/** A drive, a variable, `.`, `..`, `~` or a server. A doubled backslash after it shows that the author has escaped them. */
const ROOT = /(?:(?<![a-z\d])[a-z]:|%\w+%|(?<![\w.\\])(?:\.\.?|~|\\\\[\w.$?-]+))(?=\\[^\\])/.source;
/** A name is the start of a path if a backslash after it cannot be an escape, unlike that of `snake\_case`. */
const FIRST_FOLDER = /(?<![\w.\\-])[\w.-]+(?=\\(?:\.?[a-z]|\d|__|[^\s\\([]+\\[a-z\d]))/.source;
const PATH = String.raw`(?:${ROOT}|${FIRST_FOLDER})(?:\\(?:${NAME}+(?: ${NAME}+){1,3}(?=\\)|(?:\*\*(?=\\)|\*(?!\*))?${NAME}*))+`;

export const CITATION = '<\x01\\d+>';
const LITERAL = new RegExp(
  String.raw`${CODE}|(?<tex>${TEX})|(?<citation>${CITATION})|(?<verbatim>${PATH}|${DOLLAR_TEX}|(?<!~)~(?!~))|\\.`,
  'gi',
);

/** Tells a formula from `\[escaped brackets\]`, and from the prices in `$$ or $$`. */
export const looksLikeTex = (inside: string): boolean => /\\[a-z]|[=^+{<>]|(?<!\\)_|^\s*[a-z]\s*$/i.test(inside);

function isTex(raw: string): boolean {
  const inside = raw.slice(2, -2);
  return raw[1] === '(' || looksLikeTex(inside) || (raw[0] === '$' ? !/\s/.test(inside) : /^\s/.test(inside));
}

export function findLiterals(source: string): Literal[] {
  const literals: Literal[] = [];
  // eslint-disable-next-line no-control-regex -- It marks a citation.
  if (!/[\\~$\x01]/.test(source)) return literals;
  for (const { 0: raw, index: start, groups = {} } of source.matchAll(LITERAL)) {
    const type = (['tex', 'citation', 'verbatim'] as const).find((name) => groups[name]);
    if (type && (type !== 'tex' || isTex(raw))) literals.push({ type, start, raw });
  }
  return literals;
}

/** `masked` is as long as `source`. Literals become dots in it, which can neither open nor close emphasis. */
export function maskLiterals(masked: string, source: string, literals: readonly Literal[]): string {
  let result = '';
  for (const { start, raw } of literals) {
    result += masked.slice(result.length, start) + '.'.repeat(raw.length);
    // What follows a path's last backslash may have been masked as if it were escaped.
    if (raw.endsWith('\\') && /[*_]/.test(source[result.length] ?? '')) result += source[result.length];
  }
  return result + masked.slice(result.length);
}
