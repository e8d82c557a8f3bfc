/** Says what a call means from its tool's name and its input, for sources that do not say it themselves. */
import type { Action } from '../model/action.js';
import type { Call, Result } from '../model/items.js';
import { memoized } from '../text/memoized.js';
import { isFields, withoutGaps } from '../text/narrow.js';
import { Arguments } from './arguments.js';
import { askAction } from './ask.js';
import { computerAction } from './computer.js';
import { delegateAction } from './delegate.js';
import { editAction, patchAction, tellsOfCreation, textEditorAction, writeAction } from './edit.js';
import { otherAction } from './other.js';
import { proposalAction, taskAction, taskListAction, todoAction } from './plan.js';
import { readAction } from './read.js';
import { listAction, searchAction } from './search.js';
import { pythonAction, shellAction } from './shell.js';
import { webFetchAction, webSearchAction } from './web.js';

type Derive = (args: Arguments, result: Result | undefined) => Action;

/** Lower case and without separators, so that `read_file`, `ReadFile` and `read-file` are one spelling. */
const SPELLINGS: readonly (readonly [Derive, string])[] = [
  [
    shellAction,
    'bash shell sh powershell executecommand execcommand shellcommand runcommand runshellcommand runterminalcmd bashcodeexecution',
  ],
  [pythonAction, 'codeexecution'],
  [editAction, 'edit multiedit notebookedit editfile'],
  [writeAction, 'write writefile createfile writetofile'],
  [patchAction, 'applypatch'],
  [textEditorAction, 'strreplacebasededittool strreplaceeditor texteditorcodeexecution'],
  [readAction, 'read readfile readfiles readmanyfiles viewfile notebookread'],
  [searchAction, 'grep glob search find findfiles searchfiles filesearch grepsearch codebasesearch searchfilecontent'],
  [listAction, 'ls list listdir listdirectory listfiles'],
  [webSearchAction, 'websearch googlewebsearch'],
  [webFetchAction, 'webfetch'],
  [delegateAction, 'agent task'],
  [todoAction, 'todowrite writetodos updateplan'],
  [taskAction, 'taskcreate taskupdate'],
  [taskListAction, 'tasklist'],
  [proposalAction, 'exitplanmode'],
  [askAction, 'askuserquestion'],
  [() => ({ kind: 'other', managesTask: true, purpose: 'check-task' }), 'bashoutput taskoutput agentoutput'],
  [() => ({ kind: 'other', managesTask: true, purpose: 'stop-task' }), 'killshell killbash taskstop'],
];

const BY_SPELLING = new Map(SPELLINGS.flatMap(([derive, names]) => names.split(' ').map((name) => [name, derive])));

type Named = Pick<Call, 'name' | 'input' | 'result'>;

const deriverOf = memoized((name): Derive | undefined => BY_SPELLING.get(name.toLowerCase().replace(/[-_]/g, '')));

const derive = ({ name, result }: Named, args: Arguments): Action =>
  withoutGaps(deriverOf(name)?.(args, result) ?? computerAction(name, args.input) ?? otherAction(name));

/** The action of a tool that has a title. Nothing, for one whose name says what it does. */
export const titledAction = (name: string, title: string | undefined): Action | undefined =>
  title?.trim() && !deriverOf(name) ? { ...otherAction(name), title } : undefined;

/** Of a result, only its details and the text that a task tool or an edit gives can change what the input said `soFar`. */
export const actionOf = (call: Named, soFar?: Action): Action =>
  soFar && soFar.kind !== 'plan' && !(soFar.kind === 'edit' && tellsOfCreation(call.result)) && !call.result?.details
    ? soFar
    : derive(call, new Arguments(call.input));

/**
 * The call as its input alone describes it, with the arguments that its action does not hold. Nothing, if the name and
 * input do not lead to the kind of action that the source stated.
 */
export function fromInput(call: Named & Pick<Call, 'action'>): { action: Action; others: unknown } | undefined {
  // Some agents state an edit and give no input. A tool's name alone would describe an edit of nothing.
  const input = call.input ?? {};
  if (call.action.kind === 'edit' && isFields(input) && Object.keys(input).length === 0) return undefined;
  const args = new Arguments(call.input);
  const action = derive(call, args);
  return action.kind === call.action.kind ? { action, others: args.rest } : undefined;
}
