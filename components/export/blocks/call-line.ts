/** What the line of a call says, in the words of its row. */
import { tellingArgument } from '../../actions/other.js';
import type { EditAction, FileEdit, PlanAction, PlanStep } from '../../model/action.js';
import type { Call } from '../../model/items.js';
import {
  editFigures,
  exitFigures,
  figuresOf,
  readFigures,
  searchFigures,
  sourceFigures,
} from '../../queries/figures.js';
import { sayVerb, type Verb } from '../../language/verb.js';
import { oneLine } from '../../text/one-line.js';
import { hostOf, relativePath } from '../../text/paths.js';
import type { Line } from './block.js';
import { words } from './english.js';

type ActionLine = Pick<Line, 'summary' | 'summaryKind' | 'figures'> & { readonly verb?: Verb };

const STEP_WORDS = {
  pending: 'todoPending',
  in_progress: 'todoActive',
  completed: 'todoCompleted',
  cancelled: 'todoDropped',
} as const;

export const stepTitle = ({ text, id = '' }: PlanStep): string => text || words.say('todoNumber', { id });

export const stepWord = ({ status = 'pending' }: PlanStep): string => words.say(STEP_WORDS[status]);

function editLine(action: EditAction, call: Call, cwd: string | undefined): ActionLine {
  const { files } = action;
  const all = (holds: (file: FileEdit) => unknown): boolean => files.length > 0 && files.every(holds);
  const writes = all(({ change, overwrites }) => overwrites || change === 'added');
  const verb = all(({ change }) => change === 'deleted') ? 'Delete' : writes ? 'Write' : 'Edit';
  const figures = editFigures(action, call, words);
  return files.length > 1
    ? { verb, figures, summary: words.say('countFiles', { count: files.length }) }
    : { verb, figures, summary: relativePath(files[0]?.path ?? '', cwd), summaryKind: 'path' };
}

function planLine({ steps, merges, markdown, onlyReads }: PlanAction): ActionLine {
  if (markdown !== undefined)
    return { verb: 'ProposePlan', summary: /[^\s#].*/.exec(markdown)?.[0].replaceAll(/\*\*|`/g, '') };
  const only = merges && steps?.length === 1 ? steps[0] : undefined;
  if (only) {
    const changesStatus = only.status && (!only.text || only.status !== 'pending');
    return { verb: 'UpdatePlan', summary: stepTitle(only), figures: figuresOf(changesStatus && `→ ${stepWord(only)}`) };
  }
  const done = steps?.filter(({ status }) => status === 'completed').length ?? 0;
  return {
    verb: onlyReads ? 'ReadPlan' : 'UpdatePlan',
    summary: steps && words.say('todosDone', { done, total: steps.length }),
  };
}

function actionLine(call: Call, cwd: string | undefined): ActionLine {
  const { action } = call;
  switch (action.kind) {
    case 'read': {
      const figures = readFigures(action, call, words);
      return { verb: 'Read', summary: relativePath(action.path, cwd), summaryKind: 'path', figures };
    }
    case 'search':
      return {
        verb: action.lists === 'entries' ? 'List' : 'Search',
        summary: action.query ?? relativePath(action.path ?? '', cwd),
        summaryKind: 'code',
        figures: searchFigures(action, call, words),
      };
    case 'edit':
      return editLine(action, call, cwd);
    case 'shell':
      return { verb: 'Run', summary: action.command, summaryKind: 'code', figures: exitFigures(call, words) };
    case 'web':
      if (action.url !== undefined) return { verb: 'Fetch', summary: hostOf(action.url) };
      return { verb: 'SearchWeb', summary: action.query, figures: sourceFigures(call, words) };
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
