/** Codex's forms spell the same things three ways: `command_execution`, `commandExecution` and `CommandExecution`. */
import { asFields, asText, asWords, type Fields } from '../../text/narrow.js';

const camel = (name: string): string => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** A type or a status as the app server spells it. */
export const word = (value: unknown): string =>
  camel(asText(value) ?? '').replace(/^./, (first) => first.toLowerCase());

/** An object's own keys as the app server spells them. The values are left as they are. */
export const respelled = (value: unknown): Fields =>
  Object.fromEntries(Object.entries(asFields(value)).map(([key, field]) => [camel(key), field]));

/** Words for the reader, or none. */
export const wordsIn = (value: unknown): string => asWords(value) ?? '';

/** Rollouts give some paths as `file:` URLs. */
export function pathIn(value: unknown): string {
  const text = asText(value) ?? '';
  if (!text.startsWith('file://')) return text;
  const path = text.replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
