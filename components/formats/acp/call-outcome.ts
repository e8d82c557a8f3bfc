/** What a call gave, without what agents put around it for the model or for an editor. */
import type { Action } from '../../model/action.js';
import type { ResultFields } from '../../model/call-ledger.js';
import { asFields, asList, asNumber, asWords, type Fields } from '../../text/narrow.js';
import { shownOfCommand } from '../gemini/shown-output.js';
import { textIn } from './prose.js';
import type { Terminal } from './terminals.js';

const REMARK = /^\[current working directory [^]*[\])]$/;
const FENCED = /^(`{3,})\w*\n([^]*?)\n?\1\s*$/;
const REPORT = /^(?:<task [^>]*>|task_id: .*\n)?\s*<task_result>\n?([^]*?)\n?<\/task_result>\s*(?:<\/task>\s*)?$/;
const REFUSAL =
  /^(?:Tool "[^"]*" was canceled by the user|The user (?:rejected permission|doesn't want to proceed)|User refused permission)/;

function unwrapped(text: string, { kind }: Action, hasFailed: boolean): string {
  if (kind === 'delegate') return REPORT.exec(text)?.[1] ?? text;
  const bare = kind === 'shell' || kind === 'read' || hasFailed ? (FENCED.exec(text)?.[2] ?? text) : text;
  // A terminal's screen is padded to its width.
  return kind === 'shell'
    ? bare.replace(/ +/g, (run, at: number) => (/^\n?$/.test(bare.charAt(at + run.length)) ? '' : run))
    : bare;
}

/** The outcome as it stands. Until the call has ended, its text is the live output. */
export function outcomeOf(
  state: Fields,
  action: Action,
  terminals: readonly Terminal[],
): ResultFields & { text: string } {
  const blocks = asList(state.content)
    .map(asFields)
    .flatMap((entry) =>
      entry.type === 'content'
        ? [entry.content]
        : /^(?:diff|terminal|session)$/.test(String(entry.type))
          ? []
          : [entry],
    )
    .filter((block) => !REMARK.test(textIn([block])));
  const raw = asFields(state.rawOutput);
  const [terminal] = terminals;
  const code = terminal?.exitCode ?? asNumber(asFields(raw.metadata).exit ?? raw.exit_code ?? raw.exitCode);
  const exitCode = action.kind === 'shell' ? code : undefined;
  const error = state.status === 'failed' || Boolean(exitCode) || terminal?.signal !== undefined;
  const printed = terminals.map(({ output }) => output).join('');
  const rawText = asWords(raw.aggregated_output ?? raw.output ?? raw.stdout ?? raw.error ?? state.rawOutput);
  const said = textIn(blocks, '\n') || (blocks.length ? '' : (rawText ?? ''));
  const text = printed || unwrapped(said, action, error);
  const others = blocks.filter((block) => asFields(block).type !== 'text');
  // Gemini CLI reports every command that ran as completed, and gives no exit code.
  if (action.kind === 'shell' && state.status === 'completed' && code === undefined && !terminal && !others.length)
    return { text, ...shownOfCommand(text) };
  const isRawData = !text && rawText === undefined && action.kind !== 'edit' && action.kind !== 'shell';
  const content = others.length
    ? [...(text ? [{ type: 'text', text }] : []), ...others]
    : isRawData
      ? state.rawOutput
      : text;
  const isDenied = state.status === 'failed' && REFUSAL.test(text);
  const status = isDenied ? 'denied' : state.status === 'cancelled' ? 'interrupted' : undefined;
  return { text, content, error, status, details: { exitCode } };
}
