import { parseJson } from './narrow.js';

const MAX_FORMATTED_LENGTH = 1_000_000;
const MAX_INDENT = 40;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g;

/** Lays out a JSON object or array. It moves only white space, since parsing would round a long id. */
export function formatJson(text: string): string | undefined {
  if (text.length > MAX_FORMATTED_LENGTH || !/^\s*[[{]/.test(text) || parseJson(text) === undefined) return undefined;
  let depth = 0;
  const newLine = (): string => `\n${'  '.repeat(Math.min(depth, MAX_INDENT))}`;
  return text.replace(TOKEN, (token) => {
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') {
      depth--;
      return newLine() + token;
    }
    if (token === '{' || token === '[' || token === ',') return token + newLine();
    return token === ':' ? ': ' : token.trim();
  });
}
