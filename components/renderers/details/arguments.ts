import { asFields, type Fields } from '../../transcript/narrow.js';
import { WrongShape } from '../registry.js';
import type { RenderedCall } from '../renderer.js';

/** Sends a call to the plain view, unless what is missing may still arrive. */
export function expectShape(call: Pick<RenderedCall, 'status'>, isRight: boolean): void {
  if (!isRight && call.status !== 'streaming') throw new WrongShape();
}

/** The arguments that a family's own view does not show. Switches that are off say nothing. */
export function otherArguments(input: unknown, shownKeys: readonly string[]): Fields {
  const entries = Object.entries(asFields(input));
  return Object.fromEntries(entries.filter(([key, value]) => value !== false && !shownKeys.includes(key)));
}

/** Of several spellings of one argument, the one that is drawn. Any other stays among the other arguments. */
export function spellingsUsed(input: unknown, ...spellings: (readonly string[])[]): string[] {
  const fields = asFields(input);
  return spellings.flatMap((keys) => keys.find((key) => typeof fields[key] === 'string') ?? []);
}
