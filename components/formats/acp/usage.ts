import type { Usage } from '../../model/items.js';
import { asFields, asNumber } from '../../text/narrow.js';

/** Agents differ on whether the input counts the cached tokens, and the output the thinking. The total tells. */
export function usageIn(value: unknown): Usage {
  const figure = (key: string): number | undefined => asNumber(asFields(value)[key]);
  const [input, output, cachedTokens] = ['inputTokens', 'outputTokens', 'cachedReadTokens'].map(figure);
  const cached = (cachedTokens ?? 0) + (figure('cachedWriteTokens') ?? 0);
  const thought = figure('thoughtTokens') ?? 0;
  const rest = (figure('totalTokens') ?? 0) - (input ?? 0) - (output ?? 0);
  const addsCached = cached > (input ?? 0) || rest === cached || rest === cached + thought;
  const addsThought = rest - (addsCached ? cached : 0) >= thought;
  return {
    inputTokens: input === undefined ? undefined : input + (addsCached ? cached : 0),
    outputTokens: output === undefined ? undefined : output + (addsThought ? thought : 0),
    cachedTokens,
  };
}
