/** How full the main agent's context is, and was after each turn, from the records of usage. */
import { withoutGaps } from '../text/narrow.js';
import type { Item } from './items.js';
import { isPrompt } from './nesting.js';
import { sumOf, type UsageRecord } from './usage.js';

export interface ContextUse {
  /** The tokens that the model read and wrote in the main agent's latest request. */
  readonly used?: number;
  /** How many it can hold. */
  readonly size?: number;
}

export interface TurnContext {
  /** The id of its prompt, or else of its first item. */
  readonly id: string;
  /** At its last request. */
  readonly used?: number;
  readonly compactions: number;
}

const isMainAgents = ({ agentId, parentId }: UsageRecord): boolean => (agentId ?? parentId) === undefined;

const usedIn = ({ covers, contextUsed, inputTokens, outputTokens }: UsageRecord): number | undefined =>
  contextUsed ?? (covers === 'request' && inputTokens ? sumOf(inputTokens, outputTokens) : undefined);

export function latestContext(all: readonly UsageRecord[]): ContextUse {
  const records = all.filter(isMainAgents);
  const latest = records.findLast((record) => usedIn(record) !== undefined);
  const sized = records.findLast(({ contextSize, model }) => contextSize && model === latest?.model);
  return withoutGaps({ used: latest && usedIn(latest), size: sized?.contextSize });
}

/** `items` are the main agent's. A record that names no turn's end among them is of the open turn. */
export function contextByTurn(items: readonly Item[], records: readonly UsageRecord[]): TurnContext[] {
  const endIds = new Set(items.flatMap(({ kind, id }) => (kind === 'turn-end' ? id : [])));
  const usedByEnd = new Map<string | undefined, number>();
  for (const record of records.filter(isMainAgents)) {
    const used = usedIn(record);
    if (used !== undefined) usedByEnd.set(endIds.has(record.turnId ?? '') ? record.turnId : undefined, used);
  }
  const turns: TurnContext[] = [];
  let id: string | undefined;
  let compactions = 0;
  for (const item of items) {
    id = isPrompt(item) ? item.id : (id ?? item.id);
    if (item.kind === 'notice' && item.topic === 'compaction') compactions++;
    if (item.kind !== 'turn-end') continue;
    turns.push({ id, used: usedByEnd.get(item.id), compactions });
    id = undefined;
    compactions = 0;
  }
  const used = usedByEnd.get(undefined);
  return id !== undefined && (used !== undefined || compactions) ? [...turns, { id, used, compactions }] : turns;
}
