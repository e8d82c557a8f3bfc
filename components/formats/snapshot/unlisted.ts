/** What becomes of the items that no list of messages holds: a turn's figures, notices, thinking that is not stored. */
import type { Item } from '../../model/items.js';
import { isPrompt } from './entries.js';

const idsOf = (items: readonly Item[]): Set<string> => new Set(items.map(({ id }) => id));

function turnsOf(items: readonly Item[]): Item[][] {
  const turns: Item[][] = [];
  let turn: Item[] | undefined;
  for (const item of items) {
    if (!turn || isPrompt(item)) turns.push((turn = []));
    turn.push(item);
    if (item.kind === 'turn-end') turn = undefined;
  }
  return turns;
}

/** The items of each finished turn that has lost all its answer, or its prompt where it had no answer. */
export function inLostTurns(items: readonly Item[], gone: ReadonlySet<string>, listed: ReadonlySet<string>): Item[] {
  return turnsOf(items).flatMap((turn, index, turns) => {
    const told = turn.filter(({ id }) => gone.has(id) || listed.has(id));
    const answer = told.filter((item) => !isPrompt(item));
    const judged = answer.length ? answer : told;
    const isFinished = index < turns.length - 1 || turn.at(-1)?.kind === 'turn-end';
    return isFinished && judged.length > 0 && judged.every(({ id }) => gone.has(id)) ? turn : [];
  });
}

/**
 * The listed items' ids, with each `floating` one in front of the answer that it led up to. Those of the turn that is under
 * way go after all that is older, its prompt too, which a list may bring late.
 */
export function orderWith(listed: readonly Item[], shown: readonly Item[], floats: (item: Item) => boolean): string[] {
  const [isListed, wasShown] = [idsOf(listed), idsOf(shown)];
  const leading = new Map<string, Item[]>();
  let floating: Item[] = [];
  for (const item of shown) {
    if (isListed.has(item.id) && !isPrompt(item)) leading.set(item.id, floating);
    if (isListed.has(item.id) || item.kind === 'turn-end') floating = [];
    else if (floats(item)) floating.push(item);
  }
  const order = listed.flatMap((item) => [...(leading.get(item.id) ?? []), item]);
  const place = order.findLastIndex((item) => wasShown.has(item.id) || isPrompt(item)) + 1;
  return [...order.slice(0, place), ...floating, ...order.slice(place)].map(({ id }) => id);
}
