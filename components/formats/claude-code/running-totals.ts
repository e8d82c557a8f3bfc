import type { Usage } from '../../model/items.js';
import { asFields, asNumber, type Fields } from '../../text/narrow.js';
import { figuresOf, sum, USAGE_KEYS, usageFrom, type Figures, type Spent } from '../anthropic/usage.js';

interface Totals {
  readonly costUsd: number;
  readonly byModel: ReadonlyMap<string, Usage>;
}

const NOTHING: Totals = { costUsd: 0, byModel: new Map() };

const usageOf = (model: Fields): Usage => ({
  inputTokens: sum([model.inputTokens, model.cacheReadInputTokens, model.cacheCreationInputTokens]),
  outputTokens: asNumber(model.outputTokens),
  cachedTokens: asNumber(model.cacheReadInputTokens),
  costUsd: asNumber(model.costUSD),
});

const minus = (now: number | undefined, before = 0): number | undefined =>
  now === undefined ? now : sum([now, -before]);

function spentBetween(before: Totals, now: Totals): Spent[] {
  return [...now.byModel]
    .map(([model, usage]): Spent => [model, usageFrom((key) => minus(usage[key], before.byModel.get(model)?.[key]))])
    .filter(([, usage]) => USAGE_KEYS.some((key) => usage[key]));
}

/** Cost and `modelUsage` cover subagents too, and run on from turn to turn. They may start again with a new process. */
export class RunningTotals {
  readonly #bySession = new Map<unknown, Totals>();

  /** What was spent since the last totals. `main` is what the main agent alone is known to have taken in that time. */
  advance(session: unknown, cost: unknown, modelUsage: unknown, main: Usage = {}): Figures {
    const models = Object.entries(asFields(modelUsage)).map(
      ([model, each]) => [model, usageOf(asFields(each))] as const,
    );
    // While background work runs, the total may lag behind the models' own figures.
    const modelsCost = sum(models.map(([, usage]) => usage.costUsd));
    const total = modelsCost !== undefined && modelsCost > (asNumber(cost) ?? 0) ? modelsCost : asNumber(cost);
    const now = { costUsd: total ?? 0, byModel: new Map(models) };
    // A run that failed to start reports zeros.
    if (!now.costUsd && spentBetween(NOTHING, now).length === 0) return { ...main, costUsd: total };
    const last = this.#bySession.get(session) ?? NOTHING;
    this.#bySession.set(session, now);
    const since = spentBetween(last, now);
    const { inputTokens = 0, outputTokens = 0 } = figuresOf(since);
    const hasRestarted =
      now.costUsd < last.costUsd ||
      since.some(([, usage]) => USAGE_KEYS.some((key) => (usage[key] ?? 0) < 0)) ||
      (since.length > 0 && (inputTokens < (main.inputTokens ?? 0) || outputTokens < (main.outputTokens ?? 0)));
    const before = hasRestarted ? NOTHING : last;
    const hasTokens = models.some(([, usage]) => usage.inputTokens !== undefined);
    return { ...(!hasTokens && main), ...figuresOf(spentBetween(before, now)), costUsd: minus(total, before.costUsd) };
  }
}
