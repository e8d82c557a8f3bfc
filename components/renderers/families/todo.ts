import ListChecks from 'lucide/dist/esm/icons/list-checks.mjs';
import type { Words } from '../../language/words.js';
import { textUnder } from '../../rows/file-changes.js';
import { asFields } from '../../transcript/narrow.js';
import { familyOf } from '../../transcript/tool-names.js';
import type { ToolRenderer } from '../renderer.js';

export const STATES = {
  pending: 'todoPending',
  active: 'todoActive',
  completed: 'todoCompleted',
  dropped: 'todoDropped',
} as const;

export const TITLE_KEYS = ['content', 'subject', 'title'];

export function stateOf(item: unknown): keyof typeof STATES {
  const { status } = asFields(item);
  if (status === 'completed' || status === 'done') return 'completed';
  if (status === 'deleted' || status === 'cancelled') return 'dropped';
  return status === 'in_progress' ? 'active' : 'pending';
}

export function titleOf(item: unknown, words: Words): string | undefined {
  const { taskId: id } = asFields(item);
  const hasId = typeof id === 'string' || typeof id === 'number';
  return textUnder(item, TITLE_KEYS) ?? (hasId ? words.say('todoNumber', { id: String(id) }) : undefined);
}

export const isTaskList = (name: string): boolean => /^task_?list$/i.test(name);

export const todo: ToolRenderer = {
  match: (name) => familyOf(name) === 'todo' || isTaskList(name),
  icon: ListChecks,
  getSummary(input, { words }) {
    const { todos } = asFields(input);
    if (!Array.isArray(todos)) return titleOf(input, words) ?? '';
    const done = todos.filter((item) => stateOf(item) === 'completed').length;
    return words.say('todosDone', { done, total: todos.length });
  },
  getFigures: ({ input }, { words }) =>
    asFields(input).status ? [{ text: `→ ${words.say(STATES[stateOf(input)])}` }] : [],
};
