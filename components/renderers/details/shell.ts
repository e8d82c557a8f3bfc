import { html, nothing } from 'lit';
import { stripAnsi } from '../../content/ansi.js';
import { asFields, asText } from '../../transcript/narrow.js';
import { renderErrorLine, tellingLineOf } from '../error-line.js';
import { commandOf, exitLineOf } from '../families/shell.js';
import { attachmentsOf, hasFailed, isLive, resultTextOf, wasStopped } from '../outcome.js';
import type { DrawDetail, RenderedCall } from '../renderer.js';
import { expectShape } from './arguments.js';
import { MAX_LINES, renderEach, renderNote } from './blocks.js';
import { renderOutcome } from './draw-outcome.js';

/** Opening a failure must not hide its cause behind "+N lines". */
function renderClampedCause(call: RenderedCall, text: string): unknown {
  const lines = hasFailed(call) ? text.split('\n', MAX_LINES + 1) : [];
  if (lines.length <= MAX_LINES) return nothing;
  const cause = tellingLineOf(call);
  return stripAnsi(lines.slice(0, MAX_LINES).join('\n')).includes(cause) ? nothing : renderErrorLine(cause);
}

export const shellDetail: DrawDetail = (call, output, context) => {
  const command = commandOf(call.input);
  expectShape(call, command !== undefined);
  const ran = call.result && !wasStopped(call) && call.status !== 'background';
  const attachments = attachmentsOf(call);
  const text = ran ? resultTextOf(call).slice(exitLineOf(call)?.[0].length) : '';
  const content = text || output || '';
  const stderr = ran ? call.result.details?.stderr : undefined;
  // A terminal that is not streaming says "(no output)", which only a command that ran and gave nothing may claim.
  const streaming = content || stderr ? !ran && isLive(call) : !ran || attachments.length > 0;
  return html`${renderNote(asText(asFields(call.input).description))}
    <tool-terminal
      exportparts="payload"
      command=${command ?? ''}
      max-lines=${MAX_LINES}
      ?streaming=${streaming}
      .content=${content}
      .stderr=${stderr}
    ></tool-terminal>
    ${renderClampedCause(call, text)} ${ran ? renderEach(attachments) : nothing}
    ${ran ? nothing : renderOutcome(call, undefined, context)}`;
};
