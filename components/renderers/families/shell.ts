import { html, nothing } from 'lit';
import SquareTerminal from 'lucide/dist/esm/icons/square-terminal.mjs';
import { stripAnsi } from '../../content/ansi.js';
import { textUnder } from '../../rows/file-changes.js';
import { asFields, asList, asText } from '../../transcript/narrow.js';
import { familyOf } from '../../transcript/tool-names.js';
import { MAX_LINES, renderEach, renderNote } from '../blocks.js';
import { renderErrorLine, tellingLineOf } from '../error-line.js';
import { expectShape } from '../input.js';
import { attachmentsOf, hasFailed, isLive, renderOutcome, resultTextOf, wasStopped } from '../outcome.js';
import type { RenderedCall, ToolRenderer } from '../renderer.js';

const COMMAND_KEYS = ['command', 'cmd'];
const EXIT_LINE = /^(?:Error: )?Exit code:? (-?\d+)(?:\r?\n|$)/;

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** Some agents give a command as a list of words. */
export function commandOf(input: unknown): string | undefined {
  const words = asList(asFields(input).command);
  if (words.length && words.every((word) => typeof word === 'string')) return words.map(quoted).join(' ');
  return textUnder(input, COMMAND_KEYS);
}

/** Only a failure starts with this line; in a success it is the command's own output. */
const exitLineOf = (call: RenderedCall): RegExpExecArray | null =>
  hasFailed(call) ? EXIT_LINE.exec(resultTextOf(call)) : null;

/** Opening a failure must not hide its cause behind "+N lines". */
function renderClampedCause(call: RenderedCall, text: string): unknown {
  const lines = hasFailed(call) ? text.split('\n', MAX_LINES + 1) : [];
  if (lines.length <= MAX_LINES) return nothing;
  const cause = tellingLineOf(call);
  return stripAnsi(lines.slice(0, MAX_LINES).join('\n')).includes(cause) ? nothing : renderErrorLine(cause);
}

export const shell: ToolRenderer = {
  match: (name) => familyOf(name) === 'shell',
  icon: SquareTerminal,
  summaryKind: 'code',
  getSummary: (input) => commandOf(input) ?? '',
  getFigures(call, { words }) {
    const code = call.result?.details?.exitCode ?? Number(exitLineOf(call)?.[1]);
    return code ? [{ text: words.say('exitCode', { code: String(code) }) }] : [];
  },
  renderDetail(call, output, context) {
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
  },
};
