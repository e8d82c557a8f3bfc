/** What the line above several calls says, on the page and in an export. */
import type { Strings } from '../language/languages.js';
import type { Words } from '../language/words.js';
import type { Status } from '../model/items.js';
import { hostOf, relativePath } from '../text/paths.js';
import { FileLedger } from './changed-files.js';
import { durationText, failureFigures, figuresOf, lineFigures, type Figure } from './figures.js';
import { isUnfinished } from './openness.js';
import { editedFileOf, statusOfCounts, type Counts } from './tally.js';
import { sayVerb } from './verb.js';

export interface GroupLine {
  readonly label: string;
  readonly summary?: string;
  readonly summaryKind?: 'path';
  readonly figures: readonly Figure[];
  readonly status?: Status;
  /** The figures say the status, or a tick would claim more than is known. */
  readonly isStatusQuiet?: boolean;
}

const counted = (counts: Partial<Record<keyof Strings, number>>, words: Words): string[] =>
  (Object.entries(counts) as [keyof Strings, number][]).flatMap(([name, count]) =>
    count ? words.say(name, { count }) : [],
  );

/** Nothing, where no call is of a known kind. */
function kindsText({ read, search, list, edit, shell, web, computer, calls }: Counts, words: Words): string {
  const known = read + search + list + edit + shell + web + computer;
  const kinds = {
    countReads: read,
    countSearches: search,
    countLists: list,
    countEdits: edit,
    countCommands: shell,
    countWeb: web,
    countScreenSteps: computer,
    countOthers: known && calls - known,
  };
  return words.list(counted(kinds, words));
}

/** Success goes without saying. Failures come first, since a narrow row loses its last figures. */
function outcomeFigures(counts: Counts, isOpen: boolean, words: Words): Figure[] {
  const others = {
    countAwaiting: counts.awaiting + counts.queued,
    countRunning: counts.running + counts.streaming,
    countBackground: counts.background,
    countDenied: counts.denied,
    countSkipped: counts.skipped,
    countInterrupted: counts.interrupted,
    countUnanswered: counts.unanswered,
  };
  return [...failureFigures(counts.failures, isOpen, words), ...figuresOf(...counted(others, words))];
}

/** A group has a tick only if every call is known to have succeeded. */
function statusParts(counts: Counts): Pick<GroupLine, 'status' | 'isStatusQuiet'> {
  const status = statusOfCounts(counts);
  return { status, isStatusQuiet: status === 'done' ? counts.successUnknown > 0 : status !== 'running' };
}

export const actionsLine = (counts: Counts, isOpen: boolean, words: Words): GroupLine => ({
  label: words.say('actions', { count: counts.calls }),
  summary: kindsText(counts, words),
  figures: [
    ...outcomeFigures(counts, isOpen, words),
    ...figuresOf(...counted({ countDone: isUnfinished(counts) ? counts.done : 0 }, words)),
  ],
  // While it is open, the calls show their own.
  ...(!isOpen && statusParts(counts)),
});

export const contextLine = (counts: Counts, isOpen: boolean, words: Words): GroupLine => ({
  label: words.say(isUnfinished(counts) ? 'gatheringContext' : 'gatheredContext'),
  summary: kindsText(counts, words),
  figures: outcomeFigures({ ...counts, running: 0, streaming: 0 }, isOpen, words),
  ...statusParts(counts),
});

/** It counts only the edits that were made. */
export function editsLine(
  counts: Counts,
  isOpen: boolean,
  words: Words,
  cwd: string | undefined,
): GroupLine & { readonly path?: string } {
  const ledger = new FileLedger(cwd);
  const paths = new Set<string>();
  for (const { status, call } of counts.edits ?? []) {
    const file = editedFileOf(call.action);
    if (file) paths.add(file.path);
    if (file && status === 'done') ledger.add(file);
  }
  const { status = 'done', isStatusQuiet } = statusParts(counts);
  const [file] = ledger.histories;
  const [path = ''] = paths;
  return {
    label: sayVerb('Edit', counts.done && status !== 'running' ? 'done' : status, words),
    ...(paths.size > 1
      ? { summary: words.say('countFiles', { count: paths.size }) }
      : { path, summary: relativePath(path, cwd), summaryKind: 'path' }),
    figures: [
      ...outcomeFigures({ ...counts, running: 0, streaming: 0 }, isOpen, words),
      ...figuresOf(counts.done > 1 && words.say('countTimes', { count: counts.done })),
      ...(file && paths.size === 1 ? lineFigures(file, words) : []),
    ],
    status,
    isStatusQuiet,
  };
}

/** It names the sites that were opened. */
export function computerLine(counts: Counts, isOpen: boolean, words: Words): GroupLine {
  const actions = (counts.steps ?? []).flatMap(({ call: { action } }) => (action.kind === 'computer' ? action : []));
  const steps = actions.flatMap((action) => action.steps);
  const hosts = steps.flatMap(({ does, target = '' }) => (does === 'navigate' && hostOf(target)) || []);
  const { status = 'done', isStatusQuiet } = statusParts(counts);
  const verb = actions.length && actions.every(({ inBrowser }) => inBrowser) ? 'UseBrowser' : 'UseComputer';
  return {
    label: sayVerb(verb, counts.done && status !== 'running' ? 'done' : status, words),
    summary: words.list([...new Set(hosts)]),
    figures: [
      ...outcomeFigures({ ...counts, running: 0, streaming: 0 }, isOpen, words),
      ...figuresOf(...counted({ countSteps: steps.length }, words)),
    ],
    status,
    isStatusQuiet,
  };
}

export interface WorkState {
  /** The turn goes on. */
  readonly isWorking?: boolean;
  /** It was cut off, and nothing else says so. */
  readonly isStopped?: boolean;
  readonly durationMs?: number;
}

/** "Worked for 1m 12s", with the calls of the turn and of its subagents. */
export function workLine(counts: Counts, { isWorking, isStopped, durationMs }: WorkState, words: Words): GroupLine {
  const figures = figuresOf(...counted({ countCalls: counts.allCalls, countError: counts.failures }, words));
  if (counts.pending + counts.awaiting > 0) return { label: words.say('workWaiting'), figures };
  if (isWorking || isUnfinished(counts)) return { label: words.say('feedWorking'), figures, status: 'running' };
  const duration = durationText(durationMs, words);
  const [bare, timed] = isStopped ? (['stopped', 'stoppedAfter'] as const) : (['worked', 'workedFor'] as const);
  return {
    label: duration ? words.say(timed, { duration }) : words.say(bare),
    figures: [...figures, ...figuresOf(...counted({ countBackground: counts.background }, words))],
  };
}
