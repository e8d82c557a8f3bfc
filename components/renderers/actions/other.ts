import { html, nothing, type TemplateResult } from 'lit';
import Plug from 'lucide/dist/esm/icons/plug.mjs';
import SquareTerminal from 'lucide/dist/esm/icons/square-terminal.mjs';
import Wrench from 'lucide/dist/esm/icons/wrench.mjs';
import { isOnlyATaskId, taskReportIn } from '../../actions/other.js';
import type { OtherAction } from '../../model/action.js';
import { hasSucceeded } from '../../queries/outcome.js';
import { MAX_LINES, renderArguments, renderText } from '../parts.js';
import { renderOutcome } from '../render-outcome.js';
import type { ActionRenderer, OpenCall } from '../renderer.js';

/** The body of an unknown tool, and of any call that its own renderer cannot draw. */
export const plainBody = (open: OpenCall): TemplateResult =>
  html`${renderArguments(open.call.input)}${renderOutcome(open)}`;

function renderTaskReport(text: string): unknown {
  const report = taskReportIn(text);
  if (!report) return renderText(text);
  const { facts, stdout, stderr } = report;
  const printed = html`<tool-terminal
    exportparts="payload"
    max-lines=${MAX_LINES}
    .content=${stdout}
    .stderr=${stderr}
  ></tool-terminal>`;
  return html`${renderArguments(facts)} ${stdout || stderr ? printed : nothing}`;
}

export const other: ActionRenderer<OtherAction> = {
  row: ({ managesTask, server }) => ({ icon: managesTask ? SquareTerminal : server ? Plug : Wrench }),

  body({ managesTask }, open) {
    if (!managesTask) return plainBody(open);
    const { call } = open;
    // The row shows the id.
    return html`${hasSucceeded(call) && isOnlyATaskId(call.input) ? nothing : renderArguments(call.input)}
    ${renderOutcome(open, renderTaskReport)}`;
  },
};
