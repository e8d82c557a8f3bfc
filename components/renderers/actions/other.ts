import { html, nothing, type TemplateResult } from 'lit';
import Plug from 'lucide/dist/esm/icons/plug.mjs';
import SquareTerminal from 'lucide/dist/esm/icons/square-terminal.mjs';
import Wrench from 'lucide/dist/esm/icons/wrench.mjs';
import { isOnlyATaskId, taskReportIn } from '../../actions/other.js';
import type { RowParts } from '../../controllers/row.js';
import type { Words } from '../../language/words.js';
import type { OtherAction } from '../../model/action.js';
import { hasSucceeded } from '../../queries/outcome.js';
import { MAX_LINES, renderArguments, renderText } from '../parts.js';
import { renderOutcome } from '../render-outcome.js';
import type { ActionRenderer, OpenCall, RenderContext, RenderedCall } from '../renderer.js';

type Named = Pick<RenderedCall, 'name' | 'action'>;

const serverOf = ({ action }: Named): string | undefined => (action.kind === 'other' ? action.server : undefined);

/** A tool's name, after that of its server if it has one. */
export function toolLabel(call: Named, words: Words): string {
  const { name, action } = call;
  if (action.kind === 'other' && action.server) return `${action.server} · ${action.tool ?? name}`;
  return name || words.say('unnamedTool');
}

/** The row of a tool that nothing more is known of. */
export const plainRow = (call: Named, { words }: RenderContext): Pick<RowParts, 'icon' | 'label'> => ({
  icon: serverOf(call) ? Plug : Wrench,
  label: toolLabel(call, words),
});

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
  row: ({ managesTask }) => (managesTask ? { icon: SquareTerminal, verb: 'ManageTask' } : {}),

  body({ managesTask }, open) {
    if (!managesTask) return plainBody(open);
    const { call } = open;
    // The row shows the id.
    return html`${hasSucceeded(call) && isOnlyATaskId(call.input) ? nothing : renderArguments(call.input)}
    ${renderOutcome(open, renderTaskReport)}`;
  },
};
