import type { Token } from 'marked';

const INLINE_SYNTAX = /[*_~`[<\\@\n]|:\/\/|www\./i;
/** Code with no padding, and bold whose markers can only open and close. */
const SIMPLE_SPAN = /(`[^`\s][^`\n]*`|\*\*[a-z\d][^*`]*(?:(?<=[a-z\d])\*\*|(?<=\S)\*\*(?= |$)))/i;

export const textToken = (text: string): Token => ({ type: 'text', raw: text, text });

/**
 * The tokens of a line whose only syntax is plain code and bold spans, or else `undefined`. Most of an agent's prose is
 * like that, and marked's general rules need not then be compiled or run.
 */
export function simpleSpans(source: string): Token[] | undefined {
  const parts = source.split(SIMPLE_SPAN);
  const tokens: Token[] = [];
  for (const [index, raw] of parts.entries()) {
    const isSpan = index % 2 === 1;
    const text = isSpan ? raw.slice(2, -2) : raw;
    if (isSpan && raw[0] === '`') tokens.push({ type: 'codespan', raw, text: raw.slice(1, -1) });
    else if (INLINE_SYNTAX.test(text)) return undefined;
    else if (isSpan) tokens.push({ type: 'strong', raw, text, tokens: [textToken(text)] });
    else if (text) tokens.push(textToken(text));
    // The markers of two spans that touch run together.
    else if (index > 0 && index < parts.length - 1) return undefined;
  }
  return tokens;
}
