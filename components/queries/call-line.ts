/** What the line of a call says, for the feed, the views and the exports alike. */
import { countSelectedTools, tellingArgument } from '../actions/other.js';
import { sayVerb, type Verb } from './verb.js';
import type { Words } from '../language/words.js';
import type { Action, EditAction, FileEdit, OtherAction, PlanAction, PlanStep, Purpose } from '../model/action.js';
import type { Call } from '../model/items.js';
import { markDirectionControls } from '../text/invisible.js';
import { nameInWords } from '../text/names.js';
import { oneLine } from '../text/one-line.js';
import { hostOf, relativePath } from '../text/paths.js';
import { computerSummary, computerVerb } from './computer-use.js';
import { countRecords } from './data.js';
import { editFigures, exitText, figuresOf, readFigures, searchFigures, sourceFigures, type Figure } from './figures.js';
import { hasFailed, hasSucceeded, type Outcome } from './outcome.js';
import { testFigures } from './test-run.js';

type Named = Pick<Call, 'name' | 'action'>;
/** `callCount` is how many calls its subagent has made. */
type Described = Named & Outcome & Pick<Call, 'input' | 'output'> & { readonly callCount: number };

interface Subject {
  readonly summary?: string;
  readonly summaryKind?: 'code' | 'path';
  readonly figures?: readonly Figure[];
}

const STEP_WORDS = {
  pending: 'todoPending',
  in_progress: 'todoActive',
  completed: 'todoCompleted',
  cancelled: 'todoDropped',
} as const;

const PURPOSE_VERBS: Record<Purpose, Verb> = {
  'check-task': 'CheckTask',
  'stop-task': 'StopTask',
  'load-tools': 'LoadTools',
  'use-skill': 'UseSkill',
  'send-message': 'SendMessage',
  'start-plan': 'StartPlan',
};

export const stepTitle = ({ text, id = '' }: PlanStep, words: Words): string => text || words.say('todoNumber', { id });

export const stepWord = ({ status = 'pending' }: PlanStep, words: Words): string => words.say(STEP_WORDS[status]);

function editVerb({ files }: EditAction): Verb {
  const all = (holds: (file: FileEdit) => unknown): boolean => files.length > 0 && files.every(holds);
  if (all(({ change }) => change === 'deleted')) return 'Delete';
  return all(({ change, overwrites }) => overwrites || change === 'added') ? 'Write' : 'Edit';
}

/** Nothing, for a tool that is known only by its name. */
export function verbOf(action: Action): Verb | undefined {
  switch (action.kind) {
    case 'read':
      return 'Read';
    case 'search':
      return action.lists === 'entries' ? 'List' : 'Search';
    case 'edit':
      return editVerb(action);
    case 'shell':
      return 'Run';
    case 'web':
      return action.url === undefined ? 'SearchWeb' : 'Fetch';
    case 'computer':
      return computerVerb(action);
    case 'plan':
      if (action.markdown !== undefined) return 'ProposePlan';
      return action.onlyReads ? 'ReadPlan' : 'UpdatePlan';
    case 'delegate':
      return 'Delegate';
    case 'ask':
      return 'Ask';
    case 'other':
      if (action.purpose) return PURPOSE_VERBS[action.purpose];
      return action.managesTask ? 'ManageTask' : undefined;
  }
}

/** What the call does, or else its tool's title or name in words, and its server if it has one. Without a status it has no tense. */
export function callLabel({ name, action }: Named, words: Words, status?: Call['status']): string {
  const verb = verbOf(action);
  if (verb) return status ? sayVerb(verb, status, words) : words.say(`to${verb}`);
  const { server, tool, title }: OtherAction = action.kind === 'other' ? action : { kind: 'other' };
  const named = nameInWords(title || (tool ?? name));
  const label = server ? `${named} · ${server}` : named;
  return markDirectionControls(oneLine(label)) || words.say('unnamedTool');
}

function planSubject({ steps, merges, markdown }: PlanAction, words: Words): Subject {
  if (markdown !== undefined) return { summary: /[^\s#].*/.exec(markdown)?.[0].replaceAll(/\*\*|`/g, '') };
  const only = merges && steps?.length === 1 ? steps[0] : undefined;
  if (only) {
    const changesStatus = only.status && (!only.text || only.status !== 'pending');
    return { summary: stepTitle(only, words), figures: figuresOf(changesStatus && `→ ${stepWord(only, words)}`) };
  }
  const done = steps?.filter(({ status }) => status === 'completed').length ?? 0;
  return { summary: steps && words.say('todosDone', { done, total: steps.length }) };
}

function subjectOf(call: Described, words: Words, cwd: string | undefined): Subject {
  const { action } = call;
  switch (action.kind) {
    case 'read':
      return {
        summary: relativePath(action.path, cwd),
        summaryKind: 'path',
        figures: readFigures(action, call, words),
      };
    case 'search': {
      const summary = action.query ?? relativePath(action.path ?? '', cwd);
      return { summary, summaryKind: 'code', figures: searchFigures(action, call, words) };
    }
    case 'edit': {
      const { files } = action;
      const figures = editFigures(action, call, words);
      return files.length > 1
        ? { summary: words.say('countFiles', { count: files.length }), figures }
        : { summary: relativePath(files[0]?.path ?? '', cwd), summaryKind: 'path', figures };
    }
    case 'shell':
      // A failure has its mark, and its code is under its output.
      return {
        summary: action.command,
        summaryKind: 'code',
        figures: [...testFigures(call, words), ...figuresOf(!hasFailed(call) && exitText(call, words))],
      };
    case 'web':
      if (action.url !== undefined) return { summary: hostOf(action.url) };
      return { summary: action.query, figures: sourceFigures(call, words) };
    case 'computer':
      return { summary: computerSummary(action, call.status, words) };
    case 'plan':
      return planSubject(action, words);
    case 'delegate': {
      const count = call.callCount;
      const calls = count && words.say('countCalls', { count });
      const { title, prompt = '' } = action;
      const agent = action.agent && nameInWords(action.agent);
      // The prompt has a line of its own, which a title that is only its start would repeat.
      const isTitled = title && title !== prompt.trim() && title !== prompt.trim().split('\n', 1)[0];
      return isTitled
        ? { summary: title, figures: figuresOf(calls, agent) }
        : { summary: agent, figures: figuresOf(calls) };
    }
    case 'ask':
      return { summary: action.questions[0]?.text };
    case 'other': {
      const count = action.purpose === 'load-tools' && countSelectedTools(call.input);
      if (count) return { summary: words.say('countByName', { count }) };
      const records = call.result && hasSucceeded(call) ? countRecords(call.result) : undefined;
      return { figures: figuresOf(records !== undefined && words.say('countRecords', { count: records })) };
    }
  }
}

/** What a subagent was asked, as the one line that stands under its closed row. */
export const promptLineOf = (action: Action): string => (action.kind === 'delegate' ? oneLine(action.prompt) : '');

const PROMPT_LINES = 3;
const PROMPT_LENGTH = 240;

/** As much of a prompt as shows under its open row, until the reader asks for all of it. */
export function promptStartOf(prompt: string): string {
  const start = prompt.slice(0, PROMPT_LENGTH).replace(/[\ud800-\udbff]$/, '');
  const lines = start.split(/(?<=\S.*\n)(?=.*\S)/).slice(0, PROMPT_LINES);
  const shown = lines.join('');
  return shown.length < prompt.length ? `${shown.trimEnd().replace(/\n\s*\n/g, '\n')}…` : prompt;
}

export function callLine(call: Described, words: Words, cwd?: string): Subject & { readonly label: string } {
  const subject = subjectOf(call, words, cwd);
  const summary = oneLine(subject.summary);
  const isSaid = call.action.kind === 'computer' || promptLineOf(call.action);
  return {
    label: callLabel(call, words, call.status),
    summary: summary || (isSaid ? '' : oneLine(tellingArgument(call.input, cwd))),
    summaryKind: summary ? subject.summaryKind : undefined,
    figures: subject.figures,
  };
}
