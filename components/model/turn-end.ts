import { asNumber, withoutGaps } from '../text/narrow.js';
import { circumstancesIn } from './circumstances.js';
import type { TurnEnd } from './items.js';
import type { Store } from './store.js';

/** The item for those of a turn's figures that are given, and of the right type. */
export const turnEndOf = (fields: Omit<TurnEnd, 'kind'>, store: Store): TurnEnd =>
  withoutGaps({
    kind: 'turn-end',
    id: fields.id,
    durationMs: asNumber(fields.durationMs),
    inputTokens: asNumber(fields.inputTokens),
    outputTokens: asNumber(fields.outputTokens),
    cachedTokens: asNumber(fields.cachedTokens),
    costUsd: asNumber(fields.costUsd),
    byModel: fields.byModel,
    ...circumstancesIn(fields, store),
  });
