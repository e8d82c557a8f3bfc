/**
 * The list of what may go into an export: the fields that a reader can come to see, and what it takes to draw them.
 * Nothing is copied wholesale, so a field that the model gains stays out until it is named here.
 */
import { splitExitLine } from '../actions/shell.js';
import type { Action, FileEdit, PlanAction, Question } from '../model/action.js';
import { unwrapResultText } from '../model/content-blocks.js';
import type {
  Approval,
  Call,
  ContentBlock,
  Item,
  MediaBlock,
  Result,
  TurnEnd,
  Usage,
  Problem,
} from '../model/items.js';
import { mediaSource } from '../model/media-source.js';
import type { SavedTranscript } from '../model/saving.js';
import { isSpent, type Figures, type UsageRecord } from '../model/usage.js';
import { shownForm } from '../queries/approval-line.js';
import { hasFailed, hasSucceeded, resultTextOf, wasStopped } from '../queries/outcome.js';
import { currentPlan } from '../queries/plan.js';
import type { FoundSecret } from '../queries/redaction/secrets.js';
import { RowTree } from '../queries/row-tree.js';
import type { Row } from '../queries/row.js';
import { asFields, withoutGaps } from '../text/narrow.js';
import { relativePath } from '../text/paths.js';
import { Transcript } from '../transcript/transcript.js';

export interface ShownOptions {
  /** It goes into an app's page, which may allow addresses that are refused elsewhere. */
  readonly isFragment?: boolean;
}

/** What the choice of fields needs to know of the whole run. */
interface Surroundings extends ShownOptions {
  readonly run: Transcript;
  /** The working folder, if the export will not name it. Paths are then written as they are shown, without it. */
  readonly unnamedFolder: string | undefined;
  /** The texts in the view of the plan. */
  readonly plan: ReadonlySet<string>;
  /** Some call changes steps by their ids. */
  readonly mergesSteps: boolean;
}

const only = <Value extends object, Key extends keyof Value>(value: Value, ...keys: Key[]): Pick<Value, Key> =>
  withoutGaps(Object.fromEntries(keys.map((key) => [key, value[key]]))) as Pick<Value, Key>;

function shownMedia(media: MediaBlock, { isFragment }: Surroundings): MediaBlock {
  const { url, name, data } = media;
  // An address that cannot be opened is shown only in place of a name.
  const hasUse = !name || mediaSource(media).url !== undefined || (isFragment && !/^file:/i.test(url ?? ''));
  const mediaType = data ? /^\w+\/[\w.+-]+/.exec(media.mediaType ?? '')?.[0] : undefined;
  return { ...only(media, 'type', 'kind', 'data', 'name'), mediaType, url: hasUse ? url : undefined };
}

function shownBlock(block: ContentBlock, around: Surroundings): ContentBlock {
  switch (block.type) {
    case 'text':
      return only(block, 'type', 'text');
    case 'media':
      return shownMedia(block, around);
    case 'source':
      return only(block, 'type', 'url', 'title', 'text', 'citedAt');
    case 'data':
      return only(block, 'type', 'value');
  }
}

/** A call's raw view shows its content and these details as they are. */
const shownResult = ({ content, error, details }: Result): Result => ({
  content,
  error,
  details:
    details &&
    only(
      details,
      'stderr',
      'exitCode',
      'successUnknown',
      'patch',
      'created',
      'totalLines',
      'width',
      'height',
      'structuredContent',
    ),
});

/** A result with no call has no raw view. */
function shownLoneResult({ content, error, details }: Result, around: Surroundings): Result {
  const shown = (block: ContentBlock): ContentBlock =>
    block.type === 'text' ? { type: 'text', text: unwrapResultText(block.text) } : shownBlock(block, around);
  return {
    content: typeof content === 'string' ? unwrapResultText(content) : content.map(shown),
    error,
    details: details && only(details, 'stderr'),
  };
}

/** No request in an export is open, so nothing that would be sent back with an answer is needed. */
function shownApproval(approval: Approval): Approval {
  const { decision, rule, optionId, options } = approval;
  const request = { requestId: '', ...only(approval, 'decision', 'description', 'warning', 'blockedPath') };
  if (decision === 'allow') return { ...request, ...only(approval, 'reason', 'answers') };
  if (decision !== 'always') return { ...request, ...only(approval, 'reason') };
  const option = rule ? undefined : options?.find(({ id }) => id === optionId);
  const chosen = option?.label
    ? { optionId: decision, options: [{ id: decision, decision, ...only(option, 'label', 'wording') }] }
    : {};
  return { ...request, ...only(approval, 'rule', 'wording', 'answers'), ...chosen };
}

const shownQuestion = ({ text, multiple, choices }: Question): Question => ({
  text,
  multiple,
  choices: choices.map((choice) => only(choice, 'label', 'description')),
});

function shownPlan(action: PlanAction, { plan, mergesSteps }: Surroundings): PlanAction {
  const isInRow = action.merges && action.steps?.length === 1;
  const steps = action.steps?.map(({ text, status, id }) => ({
    text: status || isInRow || plan.has(text) ? text : '',
    status,
    id: mergesSteps || !text ? id : undefined,
  }));
  return { ...only(action, 'kind', 'merges', 'onlyReads', 'markdown'), steps };
}

function shownAction(call: Call, around: Surroundings): Action {
  const { action } = call;
  const shownPath = (path: string): string => relativePath(path, around.unnamedFolder);
  const shownFile = (file: FileEdit): FileEdit => ({
    ...only(file, 'change', 'diffs', 'overwrites'),
    path: shownPath(file.path),
    from: file.change === 'moved' && file.from ? shownPath(file.from) : undefined,
  });
  switch (action.kind) {
    case 'read':
      return { ...only(action, 'kind', 'range'), path: shownPath(action.path) };
    case 'search': {
      const path = action.query === undefined || hasSucceeded(call) ? action.path : undefined;
      return { ...only(action, 'kind', 'query', 'lists'), path: path && shownPath(path) };
    }
    case 'edit':
      return { kind: 'edit', files: action.files.map(shownFile) };
    case 'shell': {
      const command = only(action, 'kind', 'command', 'gathers');
      // A language only chooses the colours. What is no language's name gives none.
      const language = action.language && (/^[\w+#-]{1,12}$/.test(action.language) ? action.language : 'text');
      return action.command ? { ...command, ...only(action, 'description'), language } : command;
    }
    case 'web':
      return action.url ? only(action, 'kind', 'url') : only(action, 'kind', 'url', 'query');
    case 'computer': {
      const steps = action.steps.map((step) =>
        only(step, 'does', 'target', 'text', 'at', 'to', 'direction', 'reframed'),
      );
      return { ...only(action, 'kind', 'inBrowser'), steps };
    }
    case 'plan':
      return shownPlan(action, around);
    case 'delegate':
      return only(action, 'kind', 'title', 'prompt', 'agent');
    case 'ask':
      return { kind: 'ask', questions: action.questions.map(shownQuestion) };
    case 'other': {
      const isNamed = !action.purpose && !action.managesTask;
      return {
        ...only(action, 'kind', 'managesTask', 'purpose'),
        ...(isNamed && only(action, 'title')),
        ...(isNamed && action.server && (action.title ? only(action, 'server') : only(action, 'server', 'tool'))),
      };
    }
  }
}

/** Live output gives way to the result, unless that is no more than a remark or a command's result has no text. */
function showsOutput(call: Call): boolean {
  const { action, result, status } = call;
  if (!result || wasStopped(call) || status === 'background' || status === 'unanswered') return true;
  const text = resultTextOf(call);
  return action.kind === 'shell' && action.command !== '' && !(hasFailed(call) ? splitExitLine(text).output : text);
}

/** A saved call has an action only if its source stated one. Any other is derived again from the fields kept here. */
function shownCall(saved: Call, around: Surroundings): Partial<Call> {
  const call = around.run.calls.get(saved.id) ?? saved;
  return {
    ...only(saved, 'name', 'input', 'status', 'durationMs', 'startedAt', 'endedAt'),
    action: saved.action && shownAction(call, around),
    result: saved.result && shownResult(saved.result),
    output: saved.output && showsOutput(call) ? saved.output : undefined,
    approval: saved.approval && { ...shownApproval(saved.approval), ...shownForm(saved.approval) },
  };
}

export const shownUsage = (usage: Usage): Usage =>
  only(usage, 'inputTokens', 'outputTokens', 'cachedTokens', 'costUsd');

/** The view of usage names a model only beside its figures. */
function shownFigures(figures: Figures & Pick<TurnEnd, 'model'>): Partial<TurnEnd> {
  const usage = shownUsage(figures);
  if (!figures.byModel) return Object.keys(usage).length ? { ...usage, ...only(figures, 'model') } : usage;
  const byModel = Object.entries(figures.byModel).map(([model, own]) => [model, shownUsage(own)] as const);
  return { ...usage, byModel: Object.fromEntries(byModel) };
}

const tellsContext = ({ contextUsed, contextSize }: UsageRecord): boolean => (contextUsed ?? contextSize) !== undefined;

/** The totals and the size of the context are worked out from these. The source's ids of requests, sessions and subagents become numbers. */
function shownRecords({ usage, subagents }: SavedTranscript): SavedTranscript['usage'] {
  const callIds = new Map(subagents);
  const numbers = new Map<string, string>();
  const numberOf = (id: string): string => numbers.set(id, numbers.get(id) ?? String(numbers.size)).get(id) ?? '';
  const shown = (record: UsageRecord, index: number): UsageRecord => {
    const { agentId, sessionId, parentId = agentId && callIds.get(agentId) } = record;
    return {
      id: String(index),
      ...only(record, 'covers', 'turnId', 'isBaseline', 'contextUsed', 'contextSize'),
      model: tellsContext(record) ? record.model : undefined,
      ...shownFigures(record),
      parentId,
      agentId: parentId ? undefined : agentId && numberOf(agentId),
      sessionId: sessionId && numberOf(sessionId),
    };
  };
  const counts = (record: UsageRecord): boolean =>
    isSpent(record) || record.covers === 'session' || record.costUsd === 0 || tellsContext(record);
  return usage && { version: usage.version, records: usage.records.filter(counts).map(shown) };
}

function shownFields(item: Item, around: Surroundings): object {
  switch (item.kind) {
    case 'message': {
      const attachments = item.attachments?.map((block) => shownBlock(block, around));
      return { ...only(item, 'from', 'text', 'stopped', 'startedAt', 'endedAt'), attachments };
    }
    case 'thinking':
      return only(item, 'text', 'withheld', 'durationMs', 'startedAt');
    case 'call':
      return shownCall(item, around);
    case 'result':
      return { callId: item.callId, result: shownLoneResult(item.result, around) };
    case 'activity':
      return only(item, 'title', 'rewound');
    case 'notice':
      return only(item, 'topic', 'text', 'wording', 'sender', 'startedAt');
    case 'data':
      return only(item, 'label', 'value', 'startedAt');
    case 'turn-end':
      return { ...only(item, 'durationMs', 'startedAt', 'endedAt'), ...shownFigures(item) };
  }
}

/** An id shows in the page's address. */
const shownItems = (items: readonly Item[], around: Surroundings): object[] =>
  items.map((item) => ({
    ...only(item, 'kind', 'id'),
    ...shownFields(item, around),
    items: 'items' in item ? shownItems(item.items, around) : undefined,
  }));

/** Paths are shown without the working folder, so a reader meets it only in a call's raw input or result. */
function namesFolder(calls: readonly Call[], cwd: string): boolean {
  const plain = (text: string): string => text.replace(/\\+/g, '/').toLowerCase();
  const folder = plain(cwd).replace(/\/$/, '');
  return calls.some(({ input, result }) => plain(JSON.stringify([input, result?.content])).includes(folder));
}

/** A folder or an address would tell where the logs were kept. Sources of one name stay apart, so that each line counts. */
function withFileNames(problems: readonly Problem[]): Problem[] {
  const names = new Map<string | undefined, string>();
  const counts = new Map<string, number>();
  for (const source of new Set(problems.flatMap(({ source }) => source ?? []))) {
    const path = source.includes('://') ? source.replace(/[?#][^]*/, '').replace(/\/\/[^/]*@/, '//') : source;
    const file = path.split(/[\\/]/).findLast(Boolean) ?? '';
    const count = (counts.get(file) ?? 0) + 1;
    counts.set(file, count);
    names.set(source, count > 1 ? `${file} #${count}` : file);
  }
  return problems.map((problem) => ({ ...problem, source: names.get(problem.source) }));
}

/** A copy of a run as it is exported: nothing in it runs any more, and it holds only what can be shown. */
export function shownRun(transcript: Transcript, options: ShownOptions = {}): Transcript {
  const run = new Transcript();
  run.push(transcript.toSaved());
  run.end();
  const saved = run.toSaved();
  const { format, version, cwd } = saved;
  const problems = withFileNames(run.shownProblems);
  const calls = [...run.calls.values()];
  const isNamed = cwd !== undefined && namesFolder(calls, cwd);
  const around = {
    ...options,
    run,
    unnamedFolder: isNamed ? undefined : cwd,
    plan: new Set(currentPlan(run).map(({ text }) => text)),
    mergesSteps: calls.some(({ action }) => action.kind === 'plan' && action.merges),
  };
  const shown = new Transcript();
  const items = shownItems(saved.items, around);
  const about = only(run.about, 'title', 'agent', 'branch');
  shown.push({ format, version, about, cwd: isNamed ? cwd : undefined, items, problems, usage: shownRecords(saved) });
  shown.end();
  return shown;
}

export function rowsOf(run: Transcript): readonly Row[] {
  const tree = new RowTree(run);
  tree.refresh();
  return tree.root.children ?? [];
}

/** Without its brackets, which Markdown and addresses escape. */
const MARK = /redacted-[a-z\d-]{1,60}/g;

/** All that a page or a fragment of the run would hold, with attached text files decoded. */
const exportedText = (run: Transcript): string =>
  JSON.stringify(shownRun(run), (_, value: unknown) => {
    const { type, kind, data } = asFields(value);
    if (type !== 'media' || kind !== 'document' || typeof data !== 'string') return value;
    try {
      return { ...asFields(value), data: atob(data) };
    } catch {
      return value;
    }
  });

/** Those of a masked run's secrets that its export has a mark for. `masked` is that run, or the text of its export. */
export function foundInExport<Found extends FoundSecret>(
  found: readonly Found[],
  masked: Transcript | string,
): Found[] {
  if (found.length === 0) return [];
  const marks = new Set((typeof masked === 'string' ? masked : exportedText(masked)).match(MARK));
  return found.filter(({ mark }) => marks.has(mark.slice(1, -1)));
}
