import { html, nothing } from 'lit';
import { textUnder } from '../../rows/file-changes.js';
import type { DrawDetail } from '../renderer.js';
import { renderArguments, renderMarkdown, renderNote } from './blocks.js';
import { renderOutcome } from './draw-outcome.js';

const HAND_BACK = /^\[Subagent hand-back\].*?The report follows:\n/s;

const TRAILER = /^agentId: \w+.*(?:\n\w+: .*)*(?:\n<usage>[^<]*<\/usage>)?\s*$/;

/** The words before and after a report tell the model how to treat it and how to resume its author. */
function reportIn(text: string): string {
  const trailerStart = text.lastIndexOf('\nagentId: ') + 1;
  const report = TRAILER.test(text.slice(trailerStart)) ? text.slice(0, trailerStart) : text;
  const opening = HAND_BACK.exec(report);
  return opening ? report.slice(opening[0].length).replace(/^ {2}/gm, '') : report;
}

/** Draws only the report: the call itself draws the prompt and the activity, which show at every fold level. */
export const agentDetail: DrawDetail = (call, output, context) => {
  const hasPrompt = call.status === 'streaming' || textUnder(call.input, ['prompt']) !== undefined;
  // The report repeats the activity's last message, and without a title would read as a stutter.
  const title = call.callCount > 0 && call.status === 'done' && call.result ? context.words.say('report') : undefined;
  return html`${hasPrompt ? nothing : renderArguments(call.input)} ${renderNote(title)}
  ${renderOutcome(call, output, context, (text) => renderMarkdown(reportIn(text)))}`;
};
