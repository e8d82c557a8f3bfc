import { html, nothing, type TemplateResult } from 'lit';
import CircleCheck from 'lucide/dist/esm/icons/circle-check.mjs';
import CircleDot from 'lucide/dist/esm/icons/circle-dot.mjs';
import Circle from 'lucide/dist/esm/icons/circle.mjs';
import ClipboardList from 'lucide/dist/esm/icons/clipboard-list.mjs';
import ListChecks from 'lucide/dist/esm/icons/list-checks.mjs';
import { approvalIn, listedTasksIn, PLAN_RECEIPT } from '../../actions/plan.js';
import { icon } from '../../content/icon.js';
import { longList } from '../../controllers/long-list.js';
import type { Words } from '../../language/words.js';
import type { PlanAction, PlanStep } from '../../model/action.js';
import { renderMarkdown, renderNote, renderOthers } from '../parts.js';
import { renderOutcome } from '../render-outcome.js';
import type { ActionRenderer, CallRow } from '../renderer.js';

const STATES = {
  pending: { shape: Circle, word: 'todoPending', className: 'pending' },
  in_progress: { shape: CircleDot, word: 'todoActive', className: 'active' },
  completed: { shape: CircleCheck, word: 'todoCompleted', className: 'completed' },
  cancelled: { shape: Circle, word: 'todoDropped', className: 'dropped' },
} as const;

const titleOf = ({ text, id = '' }: PlanStep, words: Words): string => text || words.say('todoNumber', { id });

/** `wrap` puts the step's icon and words inside something else, such as a button. */
export function renderStep(
  step: PlanStep,
  words: Words,
  wrap = (content: TemplateResult): unknown => content,
): TemplateResult {
  const { shape, word, className } = STATES[step.status ?? 'pending'];
  const content = html`${icon(shape)}<span dir="auto">${titleOf(step, words)}</span
    ><span class="spoken">${words.say(word)}</span>`;
  return html`<li class=${className}>${wrap(content)}</li>`;
}

/** A step with no status is left out, since a mark beside it would claim one. */
function renderChecklist(steps: readonly PlanStep[], words: Words): TemplateResult | typeof nothing {
  const known = steps.filter(({ status }) => status);
  const list = longList(
    known,
    (some) =>
      html`<ul class="checklist">
        ${some.map((step) => renderStep(step, words))}
      </ul>`,
  );
  return known.length ? html`<div>${list}</div>` : nothing;
}

function stepsRow({ steps, merges }: PlanAction, words: Words): CallRow {
  const [step] = steps ?? [];
  if (!steps) return { icon: ListChecks };
  if (merges && step && steps.length === 1) {
    const changesStatus = step.status && (!step.text || step.status !== 'pending');
    const figures = changesStatus ? [{ text: `→ ${words.say(STATES[step.status].word)}` }] : [];
    return { icon: ListChecks, summary: titleOf(step, words), figures };
  }
  const done = steps.filter(({ status }) => status === 'completed').length;
  return { icon: ListChecks, summary: words.say('todosDone', { done, total: steps.length }) };
}

function renderAnswer(text: string, proposed = ''): unknown {
  if (PLAN_RECEIPT.test(text) || listedTasksIn(text)) return nothing;
  const approval = approvalIn(text);
  if (!approval) return renderNote(text);
  const wasChanged = approval.plan && approval.plan !== proposed.trim();
  return [renderNote(approval.sentence), wasChanged ? renderMarkdown(approval.plan) : nothing];
}

export const plan: ActionRenderer<PlanAction> = {
  row(action, { status }, { words }) {
    // A tick beside "0 of 2 done" would seem to be about the steps.
    if (action.markdown === undefined)
      return {
        ...stepsRow(action, words),
        verb: action.onlyReads ? 'ReadPlan' : 'UpdatePlan',
        isStatusQuiet: status === 'done',
      };
    return {
      icon: ClipboardList,
      verb: 'ProposePlan',
      summary: /[^\s#].*/.exec(action.markdown)?.[0].replaceAll(/\*\*|`/g, ''),
    };
  },

  body({ steps = [], markdown }, open) {
    const proposal = html`<tool-markdown
      ?streaming=${open.call.status === 'streaming'}
      .content=${markdown}
    ></tool-markdown>`;
    return html`${markdown ? proposal : nothing} ${renderChecklist(steps, open.words)} ${renderOthers(open.others)}
    ${renderOutcome(open, (text) => renderAnswer(text, markdown))}`;
  },
};
