import { html, nothing, type TemplateResult } from 'lit';
import CircleCheck from 'lucide/dist/esm/icons/circle-check.mjs';
import CircleDot from 'lucide/dist/esm/icons/circle-dot.mjs';
import Circle from 'lucide/dist/esm/icons/circle.mjs';
import { icon } from '../../content/icon.js';
import type { Words } from '../../language/words.js';
import { asFields, asList, isFields } from '../../transcript/narrow.js';
import { isTaskList, stateOf, STATES, TITLE_KEYS, titleOf } from '../families/todo.js';
import type { DrawDetail } from '../renderer.js';
import { expectShape, otherArguments } from './arguments.js';
import { renderArguments, renderNote } from './blocks.js';
import { renderOutcome } from './draw-outcome.js';

const MARKS = { pending: Circle, active: CircleDot, completed: CircleCheck, dropped: Circle };
const RECEIPT = /^(?:Todos have been modified successfully|Updated task #\S+ [\w, ]*$)/;

const LISTED_TASK = /^(#\S+) \[(\w+)\] (.*)$/;

function renderChecklist(items: readonly unknown[], words: Words): TemplateResult {
  return html`<ul class="checklist">
    ${items.map((item) => {
      const state = stateOf(item);
      return html`<li class=${state}>
        ${icon(MARKS[state])}<span dir="auto">${titleOf(item, words)}</span
        ><span class="spoken">${words.say(STATES[state])}</span>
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

export const todoDetail: DrawDetail = (call, output, context) => {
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
};
