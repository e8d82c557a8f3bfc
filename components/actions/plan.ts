import type { PlanAction, PlanStep } from '../model/action.js';
import { textOf } from '../model/content-blocks.js';
import type { Result } from '../model/items.js';
import { withoutGaps } from '../text/narrow.js';
import type { Arguments } from './arguments.js';

const STATUSES = new Map<unknown, PlanStep['status']>([
  ['pending', 'pending'],
  ['in_progress', 'in_progress'],
  ['inProgress', 'in_progress'],
  ['completed', 'completed'],
  ['done', 'completed'],
  ['cancelled', 'cancelled'],
  ['deleted', 'cancelled'],
]);

const CREATED_TASK = /^Task #(\S+) created\b/;
const LISTED_TASK = /^#(\S+) \[(\w+)\] (.*)$/;
const NO_TASKS = /^No tasks found\b/;

/** These only tell the model that the list has changed. */
export const PLAN_RECEIPT = /^(?:Todos have been modified successfully|Updated task #\S+ [\w, ]*$)/;

export const asStepStatus = (value: unknown): PlanStep['status'] => STATUSES.get(value);

const asId = (value: unknown): string | undefined =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;

function stepOf(entry: Arguments): PlanStep | undefined {
  // An update may change a task's description and leave its subject as it was.
  const text = entry.text('content', 'subject', 'title', 'step', ...('taskId' in entry.fields ? [] : ['description']));
  const id = entry.take(['taskId', 'id'], asId);
  if ((text ?? id) === undefined) return undefined;
  // The same words again, as "Running the tests" beside "Run the tests".
  entry.text('activeForm');
  // An update that names no status says nothing of whether its task is done.
  const status = entry.take(['status'], asStepStatus) ?? ('taskId' in entry.fields ? undefined : 'pending');
  return withoutGaps({ text: text ?? '', status, id });
}

export const todoAction = (args: Arguments): PlanAction => ({
  kind: 'plan',
  steps: args.list('todos', stepOf) ?? args.list('plan', stepOf),
});

/** A new task gets its id from the answer. */
export function taskAction(args: Arguments, result: Result | undefined): PlanAction {
  const step = stepOf(args);
  const id = step?.id ?? CREATED_TASK.exec(textOf(result?.content ?? ''))?.[1];
  return { kind: 'plan', steps: step && [withoutGaps({ ...step, id })], merges: true };
}

/** The tasks in an answer that is nothing but a list of them. */
export function listedTasksIn(text: string): PlanStep[] | undefined {
  const tasks = text
    .trimEnd()
    .split('\n')
    .map((line) => LISTED_TASK.exec(line));
  return tasks.every((task) => task !== null)
    ? tasks.map(([, id, status, title = '']) => ({ text: title, status: asStepStatus(status) ?? 'pending', id }))
    : undefined;
}

export const taskListAction = (_: Arguments, result: Result | undefined): PlanAction => ({
  kind: 'plan',
  steps: NO_TASKS.test(textOf(result?.content ?? '')) ? [] : listedTasksIn(textOf(result?.content ?? '')),
  onlyReads: true,
});

export const proposalAction = (args: Arguments): PlanAction => ({ kind: 'plan', markdown: args.text('plan') ?? '' });

/** The stock approval of a plan goes on to instruct the model, and then repeats the plan as it was approved. */
export function approvalIn(text: string): { sentence: string; plan: string } | undefined {
  const sentence = /^User has approved [^.]*\./.exec(text)?.[0];
  const heading = /^## Approved Plan.*\n/m.exec(text);
  return sentence ? { sentence, plan: heading ? text.slice(heading.index + heading[0].length).trim() : '' } : undefined;
}
