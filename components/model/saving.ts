/** The stored form of a transcript. Version 1 must open in every later release. */
import { problemOf, toWording, worded } from '../language/wording.js';
import type { CallLedger } from './call-ledger.js';
import { toBlocks, toContent } from './content-blocks.js';
import type { About, Item, Owner, Problem } from './items.js';
import type { SavedMemory } from './memory.js';
import type { Model } from './model.js';
import { largestOf, statementId, type UsageRecord } from './usage.js';
import { walk } from './walk.js';
import { listDigits, restoreDigits, type ListedDigits } from '../text/digits.js';
import { isTooDeep, MAX_VALUE_DEPTH } from '../text/value-depth.js';
import { MAX_SUBAGENT_DEPTH } from './limits.js';
import { asFields, asList, asNumber, asText, isFields, withoutGaps, type Fields } from '../text/narrow.js';
import { toAction } from './action.js';
import { toForm } from './form.js';
import { toDetails } from './tool-output.js';
import { isUnfinished, NO_ITEMS, type Store } from './store.js';

export const SAVED_FORMAT = 'tool-blocks';
const VERSION = 1;
const USAGE_VERSION = 1;
const DIGITS_VERSION = 1;
/** A value lies this deep in an item: in a block, in the content of the result. */
const WRAPPING_DEPTH = 4;

export interface SavedTranscript {
  readonly format: typeof SAVED_FORMAT;
  readonly version: number;
  readonly cwd?: string;
  readonly ended: boolean;
  readonly items: readonly Item[];
  readonly problems: readonly Problem[];
  /** The problems come from a run that was read from several sources. */
  readonly severalSources?: true;
  /** The ids of items that were taken back. */
  readonly withdrawn: readonly string[];
  /** The ids of calls whose input had not all arrived. */
  readonly partial: readonly string[];
  /** The ids of unfinished calls that someone other than the source is to answer. */
  readonly handedOver?: readonly string[];
  /** The ids of calls with no result yet that were decided on the page, and not by the source. */
  readonly decidedLocally?: readonly string[];
  readonly about?: About;
  /** @internal Without it, the figures on the turns' ends are all that is known. */
  readonly usage?: { readonly version: number; readonly records: readonly UsageRecord[]; readonly tentative?: string };
  /** @internal Each subagent's id, with that of its call. */
  readonly subagents?: readonly (readonly [string, string])[];
  /** @internal The text so far of each input in `partial`. Like `readers`, it is left out of what is shared. */
  readonly arriving?: readonly string[];
  /** @internal The numbers in `items` that have more digits than JSON keeps. */
  readonly digits?: { readonly version: number; readonly numbers: readonly ListedDigits[] };
  /** @internal */
  readonly readers?: SavedMemory;
}

type Narrow = (value: unknown, holder?: Fields) => unknown;

const wordingOf =
  (field: string): Narrow =>
  (value, holder) =>
    value ? toWording(value, holder?.[field]) : undefined;

const text: Narrow = (value) => asText(value) ?? '';
const flag: Narrow = (value) => value === true;
const onlyTrue: Narrow = (value) => value === true || undefined;
const same: Narrow = (value) => value;
const oneOf =
  (...choices: (string | undefined)[]): Narrow =>
  (value) =>
    choices.find((choice) => choice === value) ?? choices[0];
const shaped =
  (shape: Record<string, Narrow>): Narrow =>
  (value) =>
    isFields(value)
      ? withoutGaps(Object.fromEntries(Object.entries(shape).map(([key, narrow]) => [key, narrow(value[key], value)])))
      : undefined;

const result = shaped({ content: toContent, error: flag, details: (value) => toDetails(value) });
const option = shaped({
  id: text,
  decision: oneOf('deny', 'allow', 'always'),
  label: asText,
  wording: wordingOf('label'),
});
const approval = shaped({
  requestId: text,
  description: asText,
  warning: asText,
  blockedPath: asText,
  options: (value) => (Array.isArray(value) ? value.filter(isFields).map((each) => option(each)) : undefined),
  noReason: onlyTrue,
  waitsForAll: onlyTrue,
  optionId: asText,
  rule: asText,
  wording: wordingOf('rule'),
  suggestions: same,
  decision: oneOf(undefined, 'allow', 'always', 'deny', 'cancelled', 'unknown'),
  reason: asText,
  answers: (value) => (isFields(value) ? value : undefined),
  form: (value) => (isFields(value) ? toForm(value) : undefined),
  endsCall: onlyTrue,
  values: (value) => (isFields(value) ? value : undefined),
});

const usage = { inputTokens: asNumber, outputTokens: asNumber, cachedTokens: asNumber, costUsd: asNumber };
const byModel: Narrow = (value) =>
  isFields(value)
    ? Object.fromEntries(Object.entries(value).map(([model, figures]) => [model, shaped(usage)(asFields(figures))]))
    : undefined;
const circumstances = { startedAt: asNumber, endedAt: asNumber, model: asText, metadata: same };

const usageRecord = shaped({
  id: text,
  covers: oneOf('request', 'turn', 'session', 'context'),
  turnId: asText,
  sessionId: asText,
  agentId: asText,
  parentId: asText,
  model: asText,
  ...usage,
  byModel,
  startedAt: asNumber,
  endedAt: asNumber,
  contextUsed: asNumber,
  contextSize: asNumber,
  isBaseline: onlyTrue,
  isStandIn: onlyTrue,
  isMigrated: onlyTrue,
});

const named: Narrow = (value) => asText(value) || undefined;
/** A source may list its commands by their names alone. */
const command: Narrow = (value) =>
  shaped({ name: text, description: named })(isFields(value) ? value : { name: value });
const commands: Narrow = (value) => (Array.isArray(value) ? value.map((each) => command(each)) : undefined);
const about = shaped({ title: named, agent: named, sessionId: named, branch: named, commands });

export const toAbout = (value: unknown): About => about(asFields(value)) as About;

/** The fields of each kind, in the order in which they are written. The same table checks them when they are read. */
const FIELDS: Record<Item['kind'], Record<string, Narrow>> = {
  message: {
    from: oneOf('assistant', 'user'),
    text,
    streaming: flag,
    stopped: onlyTrue,
    attachments: (value) => (value ? toBlocks(value) : undefined),
  },
  thinking: { text, streaming: flag, withheld: onlyTrue, durationMs: asNumber },
  call: {
    name: text,
    input: same,
    action: toAction,
    sourceId: asText,
    status: oneOf(
      'interrupted',
      'streaming',
      'awaiting',
      'running',
      'background',
      'done',
      'error',
      'denied',
      'queued',
      'skipped',
      'unanswered',
    ),
    parentId: asText,
    result,
    output: asText,
    approval,
    durationMs: asNumber,
  },
  result: { callId: text, result: (value) => result(asFields(value)) },
  activity: { title: asText, rewound: onlyTrue },
  notice: {
    topic: oneOf(
      'info',
      'error',
      'retry',
      'interrupt',
      'compaction',
      'command',
      'task',
      'context',
      'agent-message',
      'limit',
      'refusal',
      'reset',
    ),
    text,
    wording: wordingOf('text'),
    sender: asText,
  },
  data: { label: text, value: same },
  'turn-end': { durationMs: asNumber, ...usage, byModel },
};

const NARROWERS = new Map(
  Object.entries(FIELDS).map(([kind, shape]) => [kind, shaped({ kind: same, id: text, ...shape, ...circumstances })]),
);

function copyOf(value: unknown): Item | undefined {
  const { kind, id } = asFields(value);
  return typeof id === 'string' ? (NARROWERS.get(asText(kind) ?? '')?.(value) as Item | undefined) : undefined;
}

/** A derived action is left out: it repeats the input, and a later release may derive a better one. */
const savedItems = (items: readonly Item[], ledger: CallLedger): Item[] =>
  items.flatMap((item) => {
    const copy =
      copyOf(item.kind === 'call' && !ledger.stated.has(item.id) ? { ...item, action: undefined } : item) ?? [];
    return 'items' in item ? Object.assign(copy, { items: savedItems(item.items, ledger) }) : copy;
  });

/** All that the run holds, without what its readers need to go on. */
export function save({ store, ledger, nesting, turns }: Model): SavedTranscript {
  store.keepingEnd(() => ledger.arriving.forEach((_, id) => ledger.showInput(id)));
  const { cwd, ended, items, problems, withdrawn } = store;
  const lists = {
    items: savedItems(items, ledger),
    problems,
    severalSources: (problems.length > 0 && store.problemList.hasSeveralSources) || undefined,
    withdrawn: [...withdrawn],
    partial: [...ledger.arriving.keys()],
  };
  const waiting = [...store.unfinished].map(({ id }) => id).filter((id) => ledger.handedOver.has(id));
  const handedOver = waiting.length ? waiting : undefined;
  const local = [...ledger.approvals.local].filter((id) => !store.calls.get(id)?.result);
  const decidedLocally = local.length ? local : undefined;
  const records = turns.records.map((record) => usageRecord(record)) as UsageRecord[];
  const subagents = [...nesting.links()];
  const facts = {
    about: Object.keys(store.about).length ? toAbout(store.about) : undefined,
    usage: records.length ? withoutGaps({ version: USAGE_VERSION, records, tentative: turns.tentative }) : undefined,
    subagents: subagents.length ? subagents : undefined,
  };
  return withoutGaps({
    format: SAVED_FORMAT,
    version: VERSION,
    cwd,
    ended,
    ...lists,
    handedOver,
    decidedLocally,
    ...facts,
  });
}

/** For a saved form that is about to become text. Until then its values know their own digits. */
export function withDigitsListed(saved: SavedTranscript): SavedTranscript {
  const numbers = listDigits(saved.items);
  return numbers.length ? { ...saved, digits: { version: DIGITS_VERSION, numbers } } : saved;
}

function restoreItems(
  values: unknown,
  store: Store,
  ledger: CallLedger,
  owner: Owner | undefined,
  depth: number,
): void {
  if (depth > MAX_SUBAGENT_DEPTH + 1 && asList(values).length) {
    return store.report(problemOf(worded('problemDeepSavedSubagents', { count: MAX_SUBAGENT_DEPTH })));
  }
  for (const value of asList(values)) {
    const item = copyOf(value);
    if (!item || isTooDeep(item, MAX_VALUE_DEPTH + WRAPPING_DEPTH)) {
      store.report(problemOf(worded('problemDamagedItem')));
      continue;
    }
    if (item.kind === 'call' && item.action) ledger.stated.add(item.id);
    else if (item.kind === 'call') Object.assign(item, { action: ledger.deriveAction(item) });
    if (item.kind === 'call' && item.approval) ledger.approvals.asking.set(item.approval.requestId, item.id);
    const known = store.namesakeOf(item);
    if (item.kind === 'call' || item.kind === 'activity')
      Object.assign(item, { items: known && 'items' in known ? known.items : NO_ITEMS });
    if (!known) store.append(item, owner);
    else if (known.kind === item.kind && isBehind(known, item)) store.update(known, item);
    const kept = known ?? item;
    if ('items' in kept) restoreItems(asFields(value).items, store, ledger, kept, depth + 1);
  }
}

/** An earlier save of the same run must not undo what is known. */
function isBehind(known: Item, saved: Item): boolean {
  if (JSON.stringify(copyOf(known)) === JSON.stringify(copyOf(saved))) return false;
  if ('text' in known && 'text' in saved)
    return saved.text.length > known.text.length || (isUnfinished(known) && !isUnfinished(saved));
  if (known.kind !== 'call' || saved.kind !== 'call') return false;
  return known.result
    ? known.status === 'background' && !isUnfinished(saved)
    : Boolean(saved.result) || isUnfinished(known);
}

/** Releases that kept no records had each turn's figures on its end. */
export function migratedRecords(items: readonly Item[], records: readonly UsageRecord[]): UsageRecord[] {
  const recorded = new Set(records.map(({ turnId }) => turnId));
  return [...walk(items)].flatMap((end) => {
    if (end.kind !== 'turn-end' || recorded.has(end.id) || !Object.keys(usage).some((name) => name in end)) return [];
    const { startedAt: _from, endedAt: _to, model: _model, ...figures } = end;
    return usageRecord({
      ...figures,
      id: statementId(end.id),
      covers: 'turn',
      turnId: end.id,
      isMigrated: true,
    }) as UsageRecord;
  });
}

function restoreUsage(
  { version, records, tentative }: Fields,
  { store, turns }: Model,
  known: readonly UsageRecord[],
): void {
  const saved = (
    version === USAGE_VERSION
      ? asList(records)
          .filter(isFields)
          .map((record) => usageRecord(record))
      : []
  ) as UsageRecord[];
  const merged = new Map(known.map((record) => [record.id, record]));
  for (const record of saved) {
    const other = merged.get(record.id) ?? {};
    merged.set(record.id, { ...record, ...other, ...largestOf(record, other) });
  }
  const all = [...merged.values()];
  const isNewest = all.length === saved.length;
  turns.reset([...all, ...migratedRecords(store.items, all)]);
  if (isNewest && (tentative === 'paused' || tentative === 'stopped')) turns.tentative = tentative;
}

export function restore(saved: Fields, model: Model): void {
  const { store, ledger, nesting, turns } = model;
  const version = asNumber(saved.version);
  if (version === undefined || version < 1) return store.report(problemOf(worded('problemNoVersion')));
  if (version > VERSION) return store.report(problemOf(worded('problemNewerVersion', { version, latest: VERSION })));
  const texts = (list: unknown): string[] => asList(list).filter((entry) => typeof entry === 'string');
  texts(saved.partial).forEach((id, index) => {
    if (store.calls.has(id)) return;
    ledger.expectInput(id);
    ledger.arriving.get(id)?.push(asText(asList(saved.arriving)[index]) ?? '');
  });
  if (turns.tentative === 'stopped') store.keepingEnd(() => turns.reopen());
  const { records } = turns;
  for (const id of texts(saved.withdrawn)) store.withdrawn.add(id);
  for (const id of texts(saved.handedOver)) ledger.handedOver.add(id);
  for (const id of texts(saved.decidedLocally)) if (!store.calls.has(id)) ledger.approvals.local.add(id);
  const digits = asFields(saved.digits);
  if (digits.version === DIGITS_VERSION)
    for (const listed of asList(digits.numbers)) restoreDigits(saved.items, texts(listed));
  restoreItems(saved.items, store, ledger, undefined, 0);
  for (const [agentId, callId] of asList(saved.subagents).map(texts))
    if (agentId !== undefined && callId !== undefined) nesting.restoreLink(agentId, callId);
  store.keepingEnd(() => {
    restoreUsage(asFields(saved.usage), model, records);
    if (store.ended) turns.close('stopped');
  });
  store.about = { ...toAbout(saved.about), ...store.about };
  store.problemList.hasSeveralSources ||= saved.severalSources === true;
  for (const { source, line, message, wording, unlistedLines } of asList(saved.problems).map(asFields)) {
    store.report(
      withoutGaps({
        source: asText(source),
        line: asNumber(line),
        message: asText(message) ?? '',
        wording: toWording(wording, message),
        unlistedLines: asNumber(unlistedLines),
      }),
    );
  }
  store.cwd ??= asText(saved.cwd);
  store.ended ||= saved.ended === true && store.unfinished.size === 0;
  store.notify({ type: 'state' });
}
