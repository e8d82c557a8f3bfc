/** What the line of a call says, in the words of its row. */
import { tellingArgument } from '../../actions/other.js';
import { excerptOf } from '../../actions/read.js';
import { countFindings } from '../../actions/search.js';
import { splitExitLine } from '../../actions/shell.js';
import { findingsIn } from '../../actions/web.js';
import type { EditAction, FileEdit, PlanAction, PlanStep, ReadAction } from '../../model/action.js';
import type { Call } from '../../model/items.js';
import { countLines, sumLines, type LineCounts } from '../../queries/changed-files.js';
import { attachmentsOf, hasFailed, hasSucceeded, resultTextOf, wasStopped } from '../../queries/outcome.js';
import { sayVerb, type Verb } from '../../language/verb.js';
import { withoutEscapes } from '../../text/ansi.js';
import { hostOf, relativePath } from '../../text/paths.js';
import type { Figure, Line } from './block.js';
import { words } from './english.js';

type ActionLine = Pick<Line, 'summary' | 'summaryKind' | 'figures'> & { readonly verb?: Verb };

/** The body has all of it. */
const LONGEST_SUMMARY = 500;
const FINDINGS = { entries: 'countEntries', matches: 'countMatches', files: 'countFiles' } as const;
const STEP_WORDS = {
  pending: 'todoPending',
  in_progress: 'todoActive',
  completed: 'todoCompleted',
  cancelled: 'todoDropped',
} as const;

export function oneLine(text = ''): string {
  const whole = withoutEscapes(text).trim();
  const line = whole.slice(0, LONGEST_SUMMARY).replace(/[\t\r\n]\s*/g, ' ');
  return whole.length > LONGEST_SUMMARY ? `${line}…` : line;
}

export const figuresOf = (...texts: (string | false | 0 | undefined)[]): Figure[] =>
  texts.flatMap((text) => (text ? { text } : []));

export const lineFigures = ({ added, removed }: LineCounts): Figure[] => [
  ...(added ? [{ text: `+${words.number(added)}`, tone: 'added' as const }] : []),
  ...(removed ? [{ text: `−${words.number(removed)}`, tone: 'removed' as const }] : []),
];

export const stepTitle = ({ text, id = '' }: PlanStep): string => text || words.say('todoNumber', { id });

export const stepWord = ({ status = 'pending' }: PlanStep): string => words.say(STEP_WORDS[status]);

function extentOf(action: ReadAction, call: Call): string | undefined {
  const { width, height, totalLines = 0 } = call.result?.details ?? {};
  if (width && height) return `${width} × ${height}`;
  const text = hasSucceeded(call) ? resultTextOf(call) : '';
  if (!text.trim()) {
    const { first = 1, last } = action.range ?? {};
    return last && !call.result ? words.say('lineRange', { first, last }) : undefined;
  }
  const { first, lines } = excerptOf(text, action);
  const last = first + lines.length - 1;
  const isPart = first > 1 || last + 1 < totalLines;
  return words.say(isPart ? 'lineRange' : 'countLines', { first, last, count: last });
}

function editLine({ files }: EditAction, call: Call, cwd: string | undefined): ActionLine {
  const all = (holds: (file: FileEdit) => unknown): boolean => files.length > 0 && files.every(holds);
  const writes = all(({ change, overwrites }) => overwrites || change === 'added');
  const verb = all(({ change }) => change === 'deleted') ? 'Delete' : writes ? 'Write' : 'Edit';
  const figures = hasFailed(call) || wasStopped(call) ? [] : lineFigures(sumLines(files.map(countLines)));
  return files.length > 1
    ? { verb, figures, summary: words.say('countFiles', { count: files.length }) }
    : { verb, figures, summary: relativePath(files[0]?.path ?? '', cwd), summaryKind: 'path' };
}

function planLine({ steps, merges, markdown }: PlanAction): ActionLine {
  if (markdown !== undefined)
    return { verb: 'ProposePlan', summary: /[^\s#].*/.exec(markdown)?.[0].replaceAll(/\*\*|`/g, '') };
  const only = merges && steps?.length === 1 ? steps[0] : undefined;
  if (only) {
    const changesStatus = only.status && (!only.text || only.status !== 'pending');
    return { verb: 'UpdatePlan', summary: stepTitle(only), figures: figuresOf(changesStatus && `→ ${stepWord(only)}`) };
  }
  const done = steps?.filter(({ status }) => status === 'completed').length ?? 0;
  return { verb: 'UpdatePlan', summary: steps && words.say('todosDone', { done, total: steps.length }) };
}

function actionLine(call: Call, cwd: string | undefined): ActionLine {
  const { action } = call;
  switch (action.kind) {
    case 'read': {
      const figures = figuresOf(extentOf(action, call));
      return { verb: 'Read', summary: relativePath(action.path, cwd), summaryKind: 'path', figures };
    }
    case 'search': {
      const found = hasSucceeded(call) ? countFindings(resultTextOf(call), action) : undefined;
      return {
        verb: action.lists === 'entries' ? 'List' : 'Search',
        summary: action.query ?? relativePath(action.path ?? '', cwd),
        summaryKind: 'code',
        figures: figuresOf(found && words.say(FINDINGS[found.of], { count: found.count })),
      };
    }
    case 'edit':
      return editLine(action, call, cwd);
    case 'shell': {
      const code = call.result?.details?.exitCode ?? (hasFailed(call) && splitExitLine(resultTextOf(call)).exitCode);
      const figures = figuresOf(code && words.say('exitCode', { code: String(code) }));
      return { verb: 'Run', summary: action.command, summaryKind: 'code', figures };
    }
    case 'web': {
      if (action.url !== undefined) return { verb: 'Fetch', summary: hostOf(action.url) };
      const found = hasSucceeded(call) ? [...findingsIn(resultTextOf(call)), ...attachmentsOf(call)] : [];
      const count = found.filter(({ type }) => type === 'source').length;
      const figures = figuresOf(count && words.say('countSources', { count }));
      return { verb: 'SearchWeb', summary: action.query, figures };
    }
    case 'plan':
      return planLine(action);
    case 'delegate': {
      const count = call.items.filter(({ kind }) => kind === 'call').length;
      const figures = figuresOf(count && words.say('countCalls', { count }), action.agent);
      return { verb: 'Delegate', summary: action.title, figures };
    }
    case 'ask':
      return { verb: 'Ask', summary: action.questions[0]?.text };
    case 'other':
      return action.managesTask ? { verb: 'ManageTask' } : {};
  }
}

export function callLine(call: Call, cwd: string | undefined): Line {
  const { name, action, status, durationMs } = call;
  const { verb, summary, summaryKind, figures = [] } = actionLine(call, cwd);
  const tool = action.kind === 'other' && action.server ? `${action.server} · ${action.tool ?? name}` : name;
  return {
    label: verb ? sayVerb(verb, status, words) : oneLine(tool) || words.say('unnamedTool'),
    summary: oneLine(summary) || oneLine(tellingArgument(call.input, cwd)),
    summaryKind: summary ? summaryKind : undefined,
    figures: [...figures, ...figuresOf(durationMs && words.duration(durationMs))],
    status,
    time: call.startedAt,
  };
}
