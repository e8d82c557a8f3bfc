import { ModelSums, sumOf, type Figures, type UsageRecord } from '../../model/usage.js';
import { asFields, asList, asNumber, asText, withoutGaps } from '../../text/narrow.js';

export const sum = (values: readonly unknown[]): number | undefined => values.map(asNumber).reduce(sumOf, undefined);

/** The API counts what came from the cache, and what went into it, apart from the rest of the input. */
export function tokensOf(value: unknown): Figures {
  const usage = asFields(value);
  return withoutGaps({
    inputTokens: sum([usage.input_tokens, usage.cache_read_input_tokens, usage.cache_creation_input_tokens]),
    outputTokens: asNumber(usage.output_tokens),
    cachedTokens: asNumber(usage.cache_read_input_tokens),
  });
}

type RequestUsage = Figures & Pick<UsageRecord, 'contextUsed'>;

/** OpenRouter states a `cost` in this API too. */
export const usageOf = (usage: unknown, model: string | undefined): RequestUsage =>
  usage ? withoutGaps({ ...tokensOfPasses(usage, model), costUsd: asNumber(asFields(usage).cost) }) : {};

/** A request may take several passes. They include a compaction or an advisor, which its own counts leave out. */
function tokensOfPasses(usage: unknown, model: string | undefined): RequestUsage {
  const passes = asList(asFields(usage).iterations).map(asFields);
  const replies = passes.filter(({ type }) => type !== 'compaction' && type !== 'advisor_message');
  if (passes.length < 2 && passes.length === replies.length) return tokensOf(usage);
  const sums = new ModelSums();
  for (const pass of replies.length ? passes : [...passes, asFields(usage)])
    sums.add({ ...tokensOf(pass), model: asText(pass.model) ?? model });
  const { inputTokens, outputTokens } = tokensOf(replies.at(-1) ?? usage);
  return { ...sums.figures, contextUsed: sumOf(inputTokens, outputTokens) };
}
