import type { Circumstances, Usage } from '../../model/items.js';
import { asFields, asNumber, asText, type Fields } from '../../text/narrow.js';

/** Each of the two APIs and the Agents SDK has its own names for the same figures. */
export function usageOf(value: unknown): Usage {
  const usage = asFields(value);
  const details = usage.input_tokens_details ?? usage.prompt_tokens_details ?? usage.inputTokensDetails;
  return {
    inputTokens: asNumber(usage.input_tokens ?? usage.prompt_tokens ?? usage.inputTokens),
    outputTokens: asNumber(usage.output_tokens ?? usage.completion_tokens ?? usage.outputTokens),
    cachedTokens: asNumber(asFields(details).cached_tokens ?? usage.prompt_cache_hit_tokens),
  };
}

export const fromSeconds = (value: unknown): number | undefined => (asNumber(value) ?? 0) * 1000 || undefined;

export const circumstancesOf = (reply: Fields): Circumstances => ({
  model: asText(reply.model) || undefined,
  startedAt: fromSeconds(reply.created_at ?? reply.created),
});
