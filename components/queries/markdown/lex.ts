import {
  Lexer,
  Marked,
  type MarkedExtension,
  type MarkedOptions,
  type Token,
  type Tokens,
  type TokensList,
} from 'marked';
import { OnDemand } from '../../language/on-demand.js';
import { addedSyntax, MAY_NEED_ADDED_SYNTAX, type AnswerLexer, type References } from './added-syntax.js';
import { withoutCitations } from './citations.js';
import { fileToken } from './file-links.js';
import { findLiterals, maskLiterals } from './literals.js';
import { readTable } from './table.js';
import { closeOpenSpans } from './unfinished.js';

/** What is nested deeper than this shows as text. */
const MAX_DEPTH = 16;
/** Each marker may be compared with all the text after it. Past this product of the two, markers show as text. */
const MAX_INLINE_WORK = 4_000_000;

/** The rules for emphasis beside Chinese, Japanese and Korean are slow to compile, and other text does not need them. */
export const cjkEmphasis = new OnDemand(() => import('marked-cjk-friendly'));
export const MAY_BE_CJK = /[\u1100-\u11ff\u20a9-\uffff]/;

const textToken = (text: string): Token => ({ type: 'text', raw: withoutCitations(text), text });

function createOptions(...extensions: MarkedExtension[]): MarkedOptions {
  function noteStart(this: { lexer: Lexer }, rest: string, tokens: Token[]): undefined {
    const lexer = this.lexer as BoundedLexer;
    if (tokens !== lexer.tokens) return;
    lexer.remaining[tokens.length] = rest.length;
    lexer.queued[tokens.length] = lexer.inlineQueue.length;
  }
  return new Marked(...extensions, {
    tokenizer: {
      // HTML is not syntax here, so `Array<string>` is ordinary text.
      html: () => undefined,
      tag: () => undefined,
      table: readTable,
      // These two rules are slow to compile, and most text has no use for them. `false` leaves the text to the rule.
      blockquote: (rest) => (/^ *>/.test(rest) ? false : undefined),
      lheading() {
        return (this.lexer as BoundedLexer).mayHaveUnderline ? false : undefined;
      },
    },
    extensions: [{ name: 'start', level: 'block', tokenizer: noteStart }],
  }).defaults;
}

const optionsByNeed: Record<string, MarkedOptions> = {};

function optionsFor(source: string): MarkedOptions {
  const cjk = MAY_BE_CJK.test(source) ? cjkEmphasis.module : undefined;
  const needsAdded = MAY_NEED_ADDED_SYNTAX.test(source);
  return (optionsByNeed[`${Boolean(cjk)} ${needsAdded}`] ??= {
    ...createOptions(cjk?.default() ?? {}, needsAdded ? addedSyntax : {}),
    // Given here, because a hook that is given as an extension is not told its lexer.
    hooks: needsAdded ? ({ emStrongMask } as unknown as MarkedOptions['hooks']) : null,
  });
}

function emStrongMask(this: { lexer: AnswerLexer }, masked: string): string {
  const { source, literals } = this.lexer.span;
  return maskLiterals(masked, source, literals);
}

class BoundedLexer extends Lexer implements AnswerLexer {
  readonly references: References;
  span: AnswerLexer['span'] = { source: '', literals: [] };
  /** How much source was left where each top-level token began. The tokens' `raw` texts do not always add up. */
  readonly remaining: number[] = [];
  /** How many inline texts came before each top-level token. */
  readonly queued: number[] = [];
  /** Some line ends as the underline of a heading does. */
  mayHaveUnderline = false;
  #depth = 0;

  constructor(options: MarkedOptions, references: References) {
    super(options);
    this.references = references;
    Object.assign(this.tokens.links, references.links);
  }

  override blockTokens(source: string, tokens: Token[] = [], clipped?: boolean): TokensList {
    return this.#nested(source, tokens, () => super.blockTokens(source, tokens, clipped)) as TokensList;
  }

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    const markers = (): number => source.match(/\*{1,3}|_{1,3}|~~?|`+|[[<@]|\\\(/g)?.length ?? 0;
    const isBounded = source.length < 2000 || markers() * source.length <= MAX_INLINE_WORK;
    const outer = this.span;
    if (isBounded) {
      this.span = { source, literals: findLiterals(source) };
      this.#nested(source, tokens, () => super.inlineTokens(source, tokens));
    } else tokens.push(textToken(source));
    this.span = outer;
    tokens.forEach((token, index) => {
      if (token.type === 'link') tokens[index] = fileToken(token as Tokens.Link, this.references.files ?? {}) ?? token;
    });
    return tokens;
  }

  #nested(source: string, tokens: Token[], lexInside: () => void): Token[] {
    if (++this.#depth > MAX_DEPTH) tokens.push(textToken(source));
    else lexInside();
    this.#depth--;
    return tokens;
  }
}

export interface Block {
  readonly token: Token;
  /** Its offset in the source. */
  readonly start: number;
}

/** The blocks of `source`. If it is `unfinished`, the spans that are open at its end are closed. */
export function lex(source: string, references: References, unfinished = false): Block[] {
  const lexer = new BoundedLexer(optionsFor(source), references);
  lexer.mayHaveUnderline = /[=-]\s*$/m.test(source);
  const tokens = lexer.blockTokens(source, lexer.tokens);
  // Only the last block is still being written. What is open in an earlier one stays as it was typed.
  const before = lexer.queued[tokens.findLastIndex(({ type }) => type !== 'space')];
  const open = unfinished && !source.endsWith('\n\n') ? lexer.inlineQueue.slice(before) : [];
  const last = open.findLast(({ src }) => src);
  if (last && source.trimEnd().endsWith(last.src.slice(last.src.lastIndexOf('\n') + 1).trim())) {
    last.src = closeOpenSpans(last.src);
  }
  for (const { src, tokens: into } of lexer.inlineQueue) lexer.inlineTokens(src, into);
  return tokens
    .map((token, index) => ({ token, start: source.length - (lexer.remaining[index] ?? 0) }))
    .filter(({ token }) => token.type !== 'space');
}
