import { PATH_KEYS } from '../../actions/arguments.js';
import { actionOf } from '../../actions/derive.js';
import { asCommand } from '../../actions/shell.js';
import type { Action, FileEdit } from '../../model/action.js';
import type { ResultFields } from '../../model/call-ledger.js';
import type { Call } from '../../model/items.js';
import { hunksOf, parseHunks, toHunks } from '../../text/hunks.js';
import { asFields, asList, asNumber, asText, asWords, textUnder, type Fields } from '../../text/narrow.js';
import { ReaderPart, type Conversation } from '../conversation/conversation.js';
import { isRefusedByCopilot, splitShellOutput } from '../copilot/shown-output.js';
import { REFUSED_BY_GEMINI, shownOfCommand, shownOfRead } from '../gemini/shown-output.js';
import { textIn, type Speaker } from './prose.js';
import { Terminals, type Terminal } from './terminals.js';

const CHANGES = new Map<unknown, FileEdit['change']>([
  ['add', 'added'],
  ['copy', 'added'],
  ['delete', 'deleted'],
  ['move', 'moved'],
]);

/** The second version of the protocol lists the files, beside one patch for all. */
function filesInPatch({ changes, patch }: Fields): FileEdit[] {
  const parts = (asText(asFields(patch).text) ?? '').split(/^(?=diff --git )/m);
  const listed = asList(changes).map(asFields);
  const byName = new Map(parts.map((part) => [/^diff --git .* "?(?:b\/)?(.*?)"?$/m.exec(part)?.[1], part]));
  return listed.map(({ operation, path: given, oldPath }, index) => {
    const path = asText(given) ?? '';
    const named = byName.get(path) ?? byName.get(path.slice(1));
    const hunks = parseHunks(named ?? (parts.length === listed.length ? parts[index] : undefined) ?? '');
    const from = operation === 'move' ? asText(oldPath) : undefined;
    return { path, change: CHANGES.get(operation) ?? 'changed', from, diffs: hunks.length ? [{ hunks }] : [] };
  });
}

/** The protocol means a diff's texts to be the whole file, but many agents give only the piece that was replaced. */
function isWholeFile(diff: Fields, { rawInput, locations }: Fields, diffs: readonly Fields[]): boolean {
  const input = asFields(rawInput);
  const [before, after] = [asText(diff.oldText) ?? '', asText(diff.newText) ?? ''];
  const replaced = textUnder(input, ['old_string', 'oldString', 'old_str', 'old_text', 'oldText']);
  if (diffs.some((other) => other !== diff && other.path === diff.path)) return false;
  if (Array.isArray(input.edits) || replaced === before) return false;
  // Gemini CLI states a kind, and gives whole files.
  if (after === input.content || 'kind' in asFields(diff._meta)) return true;
  const line = asNumber(
    asList(locations)
      .map(asFields)
      .find(({ path }) => path === diff.path)?.line,
  );
  return before.endsWith('\n') && after.endsWith('\n') && (line ?? 0) < after.split('\n').length;
}

function fileInDiff(diff: Fields, state: Fields, diffs: readonly Fields[]): FileEdit {
  const path = asText(diff.path) ?? '';
  const hunks = toHunks(diff.hunks);
  if (hunks.length) return { path, change: 'changed', diffs: [{ hunks }] };
  const before = asText(diff.oldText) ?? '';
  const after = asText(diff.newText) ?? '';
  const isNew = diff.oldText == null && !Array.isArray(asFields(state.rawInput).edits);
  const stated = CHANGES.get(asFields(diff._meta).kind);
  // Gemini CLI's tools delete nothing. It says so of a file that they have emptied.
  const isEmptied = stated === 'deleted' && /^(?:write_file|replace)[-_]/.test(asText(state.toolCallId) ?? '');
  const change = isEmptied ? 'changed' : (stated ?? (isNew ? 'added' : 'changed'));
  const isPlaced = change === 'changed' && isWholeFile(diff, state, diffs);
  return { path, change, diffs: [isPlaced ? { hunks: hunksOf(before, after) } : { before, after }] };
}

/** Claude's adapter gives each hunk as a diff of its own, and their places only with the tool's own response. */
function diffsIn({ content, _meta }: Fields): Fields[] {
  const diffs = asList(content)
    .map(asFields)
    .filter(({ type }) => type === 'diff');
  const { structuredPatch: hunks } = asFields(asFields(asFields(_meta).claudeCode).toolResponse);
  return diffs[0] && asList(hunks).length ? [{ path: diffs[0].path, hunks }] : diffs;
}

function editAction(state: Fields, diffs: readonly Fields[], derived: Action, path: string): Action {
  const input = asFields(state.rawInput);
  const stated = diffs.flatMap((diff) => ('changes' in diff ? filesInPatch(diff) : fileInDiff(diff, state, diffs)));
  const asked = derived.kind === 'edit' ? derived : actionOf({ name: 'content' in input ? 'write' : 'edit', input });
  const named = asked.kind === 'edit' ? asked.files.filter((file) => file.path) : [];
  const paths = asList(state.locations).flatMap((location) => asText(asFields(location).path) ?? []);
  const bare = (paths.length ? paths : [path]).map((each): FileEdit => ({ path: each, change: 'changed', diffs: [] }));
  let files = [stated, named].find((list) => list.length) ?? bare;
  if (state.kind === 'delete') files = files.map((file) => ({ ...file, change: 'deleted' }));
  else if (state.kind === 'move' && !stated.length && paths.length === 2) {
    files = [{ path: paths[1] ?? '', change: 'moved', from: paths[0], diffs: [] }];
  } else if (asFields(asFields(state.rawOutput).metadata).exists === false) {
    files = files.map((file) => ({ ...file, change: 'added' }));
  }
  return { kind: 'edit', files };
}

function commandIn({ rawInput, title }: Fields, name: string, ofTerminal?: string): string {
  const { command, cmd, args } = asFields(rawInput);
  const given = asCommand(Array.isArray(args) ? [command, ...asList(args)] : (command ?? cmd)) ?? ofTerminal;
  // Until its input has arrived, some agents give the tool's name for a title.
  if (given !== undefined || (rawInput != null && title === name)) return given ?? '';
  return (asText(title) ?? '').replace(/ \[current working directory [^]*$/, '').replace(/^`([^`]*)`$/, '$1');
}

/** `state` holds the latest value of each of the call's fields. */
function meaningOf(name: string, state: Fields, diffs: readonly Fields[], command?: string): Action {
  const { kind, rawInput: input } = state;
  const derived: Action = input == null && !name.startsWith('mcp__') ? { kind: 'other' } : actionOf({ name, input });
  const { server, tool } = asFields(input);
  if (derived.kind === 'other' && derived.server) return derived;
  if (typeof server === 'string' && typeof tool === 'string') return { kind: 'other', server, tool };
  const title = state.title === name && input != null ? undefined : asText(state.title);
  const path = textUnder(input, PATH_KEYS) ?? asText(asFields(asList(state.locations)[0]).path);
  if (diffs.length || kind === 'edit' || kind === 'delete' || kind === 'move') {
    return editAction(state, diffs, derived, path ?? '');
  }
  switch (kind) {
    case 'execute':
      return {
        kind: 'shell',
        command: commandIn(state, name, command),
        description: textUnder(input, ['description']),
      };
    case 'read':
      if (derived.kind === 'search') return derived;
      return { ...actionOf({ name: 'read', input }), kind, path: path ?? title ?? '' };
    case 'search': {
      if (derived.kind === 'search' || derived.kind === 'web') return derived;
      const query = textUnder(input, ['pattern', 'query', 'regex']) ?? title?.replace(/^'([^']*)'$/, '$1');
      return { kind, query, path };
    }
    case 'fetch': {
      const url = textUnder(input, ['url']) ?? /https?:\/\/[^\s"']+/.exec(title ?? '')?.[0];
      return url ? { kind: 'web', url } : { kind: 'web', query: textUnder(input, ['query']) ?? title };
    }
  }
  const { prompt, subagent_type: agent, plan } = asFields(input);
  if (prompt && agent) return actionOf({ name: 'task', input });
  if (kind === 'switch_mode' && typeof plan === 'string') return { kind: 'plan', markdown: plan };
  const delegate = /^Delegating to agent '(.*)'$/.exec(title ?? '')?.[1];
  return delegate ? { kind: 'delegate', title: title ?? '', agent: delegate } : derived;
}

const REMARK = /^\[current working directory [^]*[\])]$/;
const FENCED = /^(`{3,})\w*\n([^]*?)\n?\1\s*$/;
const REPORT = /^(?:<task [^>]*>|task_id: .*\n)?\s*<task_result>\n?([^]*?)\n?<\/task_result>\s*(?:<\/task>\s*)?$/;
const REFUSAL =
  /^(?:The user (?:rejected (?:permission|this tool call)|doesn't want to proceed)|User refused permission)/;

/** opencode reports a command that was stopped as completed, with this after its output. */
const ABORTED = /\nUser aborted the command\n<\/\w*metadata>\s*$/;

function unwrapped(text: string, { kind }: Action, hasFailed: boolean): string {
  if (kind === 'delegate') return REPORT.exec(text)?.[1] ?? text;
  const bare = kind === 'shell' || kind === 'read' || hasFailed ? (FENCED.exec(text)?.[2] ?? text) : text;
  // A terminal's screen is padded to its width.
  return kind === 'shell'
    ? bare.replace(/ +/g, (run, at: number) => (/^\n?$/.test(bare.charAt(at + run.length)) ? '' : run))
    : bare;
}

const withLine = (text: string, line = ''): string => (text.includes(line) ? text : text ? `${text}\n${line}` : line);

/** The outcome as it stands. Until the call has ended, its text is the live output. */
function outcomeOf(state: Fields, action: Action, terminals: readonly Terminal[]): ResultFields & { text: string } {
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
  const outputs = [raw.aggregated_output, raw.output, raw.stdout, state.rawOutput].map(asWords);
  const rawText = outputs.find(Boolean) ?? outputs.find((each) => each !== undefined);
  const said = textIn(blocks, '\n') || (blocks.length ? '' : (rawText ?? ''));
  const marked = action.kind === 'shell' ? splitShellOutput(said) : { output: said };
  const stated = terminal?.exitCode ?? asNumber(asFields(raw.metadata).exit ?? raw.exit_code ?? raw.exitCode);
  const code = stated ?? marked.exitCode;
  const exitCode = action.kind === 'shell' ? code : undefined;
  const error = state.status === 'failed' || Boolean(exitCode) || terminal?.signal !== undefined;
  const printed = terminals.map(({ output }) => output).join('');
  const words = unwrapped(marked.output, action, error);
  const causes = [asFields(raw.error).message ?? raw.error, error && raw.message, error && code === undefined && words];
  const text = causes.reduce<string>((all, cause) => withLine(all, asText(cause)), printed || words);
  const stderr = text.includes(asText(raw.stderr)?.trim() ?? '') ? undefined : asText(raw.stderr);
  const others = blocks.filter((block) => asFields(block).type !== 'text');
  const hasNoCode = action.kind === 'shell' && state.status === 'completed' && code === undefined && !error;
  // Gemini CLI, which gives no input, reports every command that ran as completed.
  if (hasNoCode && state.rawInput == null && !terminal && !others.length && !stderr)
    return { text, ...shownOfCommand(text) };
  const remark = action.kind === 'read' && state.rawInput == null && !error && !others.length && shownOfRead(text);
  if (remark) return { text, ...remark };
  const isRawData = !text && rawText === undefined && action.kind !== 'edit' && action.kind !== 'shell';
  const content = others.length
    ? [...(text ? [{ type: 'text', text }] : []), ...others]
    : isRawData
      ? state.rawOutput
      : text;
  const isRefusal = REFUSAL.test(text) || REFUSED_BY_GEMINI.test(text) || isRefusedByCopilot(raw);
  const isDenied = state.status === 'failed' && !exitCode && isRefusal;
  const isStopped = state.status === 'cancelled' || (hasNoCode && ABORTED.test(text));
  const status = isDenied ? 'denied' : isStopped ? 'interrupted' : marked.status;
  // It reports a subagent that failed or ran out of time as completed too.
  const isSilent = action.kind === 'delegate' && state.status === 'completed' && state.rawInput == null && !text;
  const successUnknown = isSilent || (hasNoCode && (terminal !== undefined || state.rawInput == null));
  return { text, content, error, status, details: { exitCode, stderr, successUnknown } };
}

interface Tracked {
  readonly id: string;
  readonly sourceId: string;
  readonly name: string;
  /** The latest value of each field. */
  state: Fields;
  /** The last that were given: some agents show a diff only when they ask. */
  diffs: readonly Fields[];
}

const hasEnded = ({ status }: Fields): boolean =>
  status === 'completed' || status === 'failed' || status === 'cancelled';

/** Most agents give no name. The first title is then the tool's name, or all that there is to say of an unknown tool. */
function nameIn({ name, title, kind, _meta }: Fields): string {
  const given = asText(name ?? asFields(asFields(_meta).claudeCode).toolName);
  const words = asText(title) ?? '';
  const isKindEnough = /^(?:read|edit|delete|move|search|execute|fetch)$/.test(asText(kind) ?? '');
  return given ?? ((isKindEnough && !/^[\w-]+$/.test(words)) || !words ? (asText(kind) ?? '') : words);
}

/** A session's calls. Each update replaces only the fields that it has. */
export class Calls extends ReaderPart {
  readonly terminals: Terminals;
  readonly #speaker: Speaker;
  readonly #bySourceId: Map<string, Tracked>;

  constructor(writer: Conversation, speaker: Speaker) {
    super(writer);
    this.#speaker = speaker;
    this.terminals = new Terminals(writer, speaker.sessionId);
    this.#bySourceId = writer.remember(`calls of ${speaker.sessionId}`, new Map<string, Tracked>());
  }

  has(sourceId: unknown): boolean {
    return this.#bySourceId.has(asText(sourceId) ?? '');
  }

  shown(sourceId: unknown): Call | undefined {
    return this.writer.calls.get(this.#bySourceId.get(asText(sourceId) ?? '')?.id ?? '');
  }

  /** Takes the list of the work that goes on after a turn. */
  readBackground(work: unknown): void {
    for (const { toolCallId, terminalId } of asList(work).map(asFields)) {
      const call = this.shown(toolCallId ?? (terminalId == null ? undefined : this.terminals.get(terminalId).callId));
      // A receipt would close the request of a call that waits.
      if (call && call.status !== 'awaiting') this.writer.addResult(call.id, { status: 'background' });
    }
  }

  /** Gives the id of the call that the update is about. */
  read(eventName: string, update: Fields, isRetold = false): string {
    const sourceId = asText(update.toolCallId) ?? eventName;
    const known = this.#bySourceId.get(sourceId);
    const shown = this.writer.calls.get(known?.id ?? sourceId);
    if (isRetold && shown?.result && shown.status !== 'background') return shown.id;
    // Some providers number their calls anew in every step.
    const isSame = hasEnded(update) && update.title === known?.state.title;
    const isReused = update.sessionUpdate === 'tool_call' && known && hasEnded(known.state) && !isSame;
    const call = known && !isReused ? known : this.#open(eventName, sourceId, update);
    const given = Object.entries(update).filter(([, value]) => value != null);
    // A request restates its call as pending, which it may no longer be.
    const isBehind = hasEnded(call.state) && !hasEnded(update);
    call.state = { ...call.state, ...Object.fromEntries(given), ...(isBehind && { status: call.state.status }) };
    const diffs = diffsIn(update);
    if (diffs.length) call.diffs = diffs;
    this.terminals.readMeta(update._meta);
    this.#write(call);
    return call.id;
  }

  addContent(eventName: string, { toolCallId, content }: Fields): void {
    const held = asList(this.#bySourceId.get(asText(toolCallId) ?? '')?.state.content);
    this.read(eventName, { toolCallId, content: [...held, content] });
  }

  readTerminal(id: unknown, fields: Fields): void {
    const call = this.#bySourceId.get(this.terminals.update(id, fields).callId ?? '');
    if (call) this.#write(call);
  }

  #open(eventName: string, sourceId: string, update: Fields): Tracked {
    const id = this.writer.ids.openCall({ key: eventName, sourceId, ...this.#speaker.author });
    const restored = this.writer.calls.get(id);
    const hasInput = update.sessionUpdate !== 'tool_call' && Object.keys(asFields(restored?.input)).length > 0;
    const state = hasInput ? { rawInput: restored?.input } : {};
    const call = { id, sourceId, name: restored?.name ?? nameIn(update), state, diffs: [] };
    this.#bySourceId.set(sourceId, call);
    return call;
  }

  #write({ id, sourceId, name, state, diffs }: Tracked): void {
    const writer = this.writer;
    const { author, model } = this.#speaker;
    const terminals = asList(state.content)
      .map(asFields)
      .filter(({ type }) => type === 'terminal')
      .map(({ terminalId }) => Object.assign(this.terminals.get(terminalId), { callId: sourceId }));
    const meant = meaningOf(name, state, diffs, terminals[0]?.command);
    // A restored call, or one that has turned out to start a subagent, means more than this update says.
    const action = meant.kind === 'other' && !meant.server ? (writer.calls.get(id)?.action ?? meant) : meant;
    const parentId = asText(asFields(asFields(state._meta).claudeCode).parentToolUseId);
    const owner = parentId ? { parentId: writer.ids.callId(parentId) } : author;
    writer.writeCall({ id, sourceId, name, input: state.rawInput, action, model, ...owner });
    const { text, ...result } = outcomeOf(state, action, terminals);
    if (hasEnded(state)) {
      const isCutOff =
        this.#speaker.isCancelling && state.status === 'failed' && writer.calls.get(id)?.status !== 'denied';
      writer.addResult(id, { ...result, action, ...(isCutOff && { status: 'interrupted' }) });
    } else if (text && state.status !== 'pending') writer.setProgress(id, { output: text });
  }
}
