/** What a call means. The protocol gives a kind, a title and diffs; an agent's own input may say more. */
import { PATH_KEYS } from '../../actions/arguments.js';
import { actionOf } from '../../actions/derive.js';
import { asCommand } from '../../actions/shell.js';
import type { Action, FileEdit } from '../../model/action.js';
import { hunksOf, parseHunks } from '../../text/hunks.js';
import { asFields, asList, asText, textUnder, type Fields } from '../../text/narrow.js';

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

/** The texts are those of the whole file, unless the call replaced a piece: then its line numbers are not known. */
function fileInDiff(diff: Fields, isPiece: boolean): FileEdit {
  const before = asText(diff.oldText) ?? '';
  const after = asText(diff.newText) ?? '';
  const change = CHANGES.get(asFields(diff._meta).kind) ?? (diff.oldText == null && !isPiece ? 'added' : 'changed');
  const diffs = [isPiece || change !== 'changed' ? { before, after } : { hunks: hunksOf(before, after) }];
  return { path: asText(diff.path) ?? '', change, diffs };
}

function editAction(state: Fields, diffs: readonly Fields[], derived: Action, path: string): Action {
  const input = asFields(state.rawInput);
  const replaced = textUnder(input, ['old_string', 'oldString', 'old_str']);
  const isPiece = (diff: Fields): boolean =>
    Array.isArray(input.edits) || (replaced !== undefined && (diff.oldText === replaced || diffs.length > 1));
  const stated = diffs.flatMap((diff) => ('changes' in diff ? filesInPatch(diff) : fileInDiff(diff, isPiece(diff))));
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
export function meaningOf(name: string, state: Fields, diffs: readonly Fields[], command?: string): Action {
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
