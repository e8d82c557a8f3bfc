import { html, nothing } from 'lit';
import { planOf } from '../families/plan.js';
import type { DrawDetail } from '../renderer.js';
import { otherArguments } from './arguments.js';
import { renderArguments, renderMarkdown, renderNote } from './blocks.js';
import { renderOutcome } from './draw-outcome.js';

/** The stock approval goes on to instruct the model and to repeat the plan, which is news only if it differs. */
function renderAnswer(text: string, proposed: string | undefined): unknown {
  const approval = /^User has approved [^.]*\./.exec(text);
  if (!approval) return renderNote(text);
  const heading = /^## Approved Plan.*\n/m.exec(text);
  const approved = heading ? text.slice(heading.index + heading[0].length).trim() : '';
  return [renderNote(approval[0]), approved && approved !== proposed?.trim() ? renderMarkdown(approved) : nothing];
}

export const planDetail: DrawDetail = (call, output, context) => {
  const text = planOf(call.input);
  const proposal = html`<tool-markdown ?streaming=${call.status === 'streaming'} .content=${text}></tool-markdown>`;
  return html`${text ? proposal : nothing} ${renderArguments(text ? otherArguments(call.input, ['plan']) : call.input)}
  ${renderOutcome(call, output, context, (answer) => renderAnswer(answer, text))}`;
};
