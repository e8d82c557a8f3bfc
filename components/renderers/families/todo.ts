import { html, nothing, type TemplateResult } from 'lit';
import CircleCheck from 'lucide/dist/esm/icons/circle-check.mjs';
import CircleDot from 'lucide/dist/esm/icons/circle-dot.mjs';
import Circle from 'lucide/dist/esm/icons/circle.mjs';
import ListChecks from 'lucide/dist/esm/icons/list-checks.mjs';
import { icon } from '../../content/icon.js';
import type { Words } from '../../language/words.js';
import { textUnder } from '../../rows/file-changes.js';
import { asFields, asList, isFields } from '../../transcript/narrow.js';
import { familyOf } from '../../transcript/tool-names.js';
import { renderArguments, renderNote } from '../blocks.js';
import { expectShape, otherArguments } from '../input.js';
import { renderOutcome } from '../outcome.js';
import type { ToolRenderer } from '../renderer.js';

const STATES = {
  pending: [Circle, 'todoPending'],
  active: [CircleDot, 'todoActive'],
  completed: [CircleCheck, 'todoCompleted'],
  dropped: [Circle, 'todoDropped'],
} as const;

const TITLE_KEYS = ['content', 'subject', 'title'];
const RECEIPT = /^(?:Todos have been modified successfully|Updated task #\S+ [\w, ]*$)/;
const LISTED_TASK = /^(#\S+) \[(\w+)\] (.*)$/;

function stateOf(item: unknown): keyof typeof STATES {
  const { status } = asFields(item);
  if (status === 'completed' || status === 'done') return 'completed';
  if (status === 'deleted' || status === 'cancelled') return 'dropped';
  return status === 'in_progress' ? 'active' : 'pending';
}

function titleOf(item: unknown, words: Words): string | undefined {
  const { taskId: id } = asFields(item);
  const hasId = typeof id === 'string' || typeof id === 'number';
  return textUnder(item, TITLE_KEYS) ?? (hasId ? words.say('todoNumber', { id: String(id) }) : undefined);
}

function renderChecklist(items: readonly unknown[], words: Words): TemplateResult {
  return html`<ul class="checklist">
    ${items.map((item) => {
      const state = stateOf(item);
      const [shape, name] = STATES[state];
      return html`<li class=${state}>
        ${icon(shape)}<span dir="auto">${titleOf(item, words)}</span><span class="spoken">${words.say(name)}</span>
      </li>`;
    })}
  </ul>`;
}

function renderAnswer(text: string, words: Words): unknown {
  if (RECEIPT.test(text)) return nothing;
  const tasks = text.split('\n').map((line) => LISTED_TASK.exec(line));
  if (!tasks.every((task) => task !== null)) return renderNote(text);
  return renderChecklist(
    tasks.map(([, id = '', status, title = '']) => ({ status, content: `${id} ${title}` })),
    words,
  );
}

const isTaskList = (name: string): boolean => /^task_?list$/i.test(name);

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
    asFields(input).status ? [{ text: `→ ${words.say(STATES[stateOf(input)][1])}` }] : [],
  renderDetail(call, output, context) {
    const { input } = call;
    const { words } = context;
    const { todos, taskId, status } = asFields(input);
    // An update that names no status says nothing of whether its task is done.
    const hasState = !isTaskList(call.name) && (taskId === undefined || status !== undefined);
    const items = Array.isArray(todos) ? asList(todos) : hasState ? [input] : [];
    expectShape(call, isFields(input) && items.every((item) => titleOf(item, words) !== undefined));
    const shown = items.length ? [...TITLE_KEYS, 'taskId', 'status', 'activeForm'] : [];
    return html`${items.length ? renderChecklist(items, words) : nothing}
    ${renderArguments(otherArguments(input, ['todos', ...shown]))}
    ${renderOutcome(call, output, context, (text) => renderAnswer(text, words))}`;
  },
};
