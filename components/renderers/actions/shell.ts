import { html, nothing } from 'lit';
import SquareTerminal from 'lucide/dist/esm/icons/square-terminal.mjs';
import { splitExitLine } from '../../actions/shell.js';
import type { ShellAction } from '../../model/action.js';
import { stripAnsi } from '../../text/ansi.js';
import { renderErrorLine } from '../error-line.js';
import { tellingLineOf } from '../../queries/error-line.js';
import { attachmentsOf, hasFailed, isLive, resultTextOf, wasStopped } from '../../queries/outcome.js';
import { MAX_LINES, renderEach, renderNote } from '../parts.js';
import { renderOutcome } from '../render-outcome.js';
import type { ActionRenderer, RenderedCall } from '../renderer.js';

const printedBy = (call: RenderedCall): ReturnType<typeof splitExitLine> =>
  hasFailed(call) ? splitExitLine(resultTextOf(call)) : { output: resultTextOf(call) };

/** Opening a failure must not hide its cause behind "+N lines". */
function renderClampedCause(call: RenderedCall, text: string): unknown {
  const lines = hasFailed(call) ? text.split('\n', MAX_LINES + 1) : [];
  if (lines.length <= MAX_LINES) return nothing;
  const cause = tellingLineOf(call);
  return stripAnsi(lines.slice(0, MAX_LINES).join('\n')).includes(cause) ? nothing : renderErrorLine(cause);
}

export const shell: ActionRenderer<ShellAction> = {
  row: () => ({ icon: SquareTerminal }),

  body({ command, description, language }, open) {
    const { call, output } = open;
    if (!command && call.status !== 'streaming') return undefined;
    const ran = call.result && !wasStopped(call) && call.status !== 'background' && call.status !== 'unanswered';
    const attachments = attachmentsOf(call);
    const text = ran ? printedBy(call).output : '';
    const content = text || output || '';
    const stderr = ran ? call.result.details?.stderr : undefined;
    // A terminal that is not streaming says "(no output)", which only a command that ran and gave nothing may claim.
    const streaming = content || stderr ? !ran && isLive(call) : !ran || attachments.length > 0;
    const program = html`<tool-code
      exportparts="payload"
      language=${language ?? ''}
      max-lines=${MAX_LINES}
      .content=${command}
    ></tool-code>`;
    return html`${renderNote(description)} ${language ? program : nothing}
      <tool-terminal
        exportparts="payload"
        command=${language ? '' : command}
        max-lines=${MAX_LINES}
        ?streaming=${streaming}
        .content=${content}
        .stderr=${stderr}
      ></tool-terminal>
      ${renderClampedCause(call, text)} ${ran ? renderEach(attachments) : renderOutcome({ ...open, output: undefined })}`;
  },
};
