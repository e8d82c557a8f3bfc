/** Files as logs: which session each is, and which files its subagents wrote. The formats say how to tell. */
import {
  filesBeside,
  type Folder,
  type LogFile,
  type LogIdentity,
  type Logs,
  type NamedFile,
} from '../formats/logs.js';
import { hasPlainTwin, headOf, unpacked, unpackedName, type Bytes } from './log-bytes.js';
import { knownFormats } from '../formats/registry.js';
import { MAX_SAVED_LENGTH } from '../model/limits.js';
import { asFields, isFields, parseJson, type Fields } from '../text/narrow.js';
import { PartialJson } from '../text/partial-json.js';

/** Where the files are: on a disk, or picked in a browser. Paths are as `formats/logs.ts` describes them. */
export interface Files {
  /** The paths in a folder, or with `deep` anywhere under it. None, if there is no such folder. */
  list(folder: string, deep: boolean): Promise<readonly string[]>;
  /** Nothing for what can be read only once, such as a pipe. */
  stat(path: string): Promise<{ readonly size: number; readonly modifiedAt: number } | undefined>;
  /** As they are stored. A `WordedError` from them becomes a problem of that file. */
  bytes(path: string): Bytes;
  /** Whether a file lies under a folder once links are followed. Only needed where there are links. */
  isUnder?(folder: string, path: string): Promise<boolean>;
  /** What the user knows the file as, where that is not its path. */
  nameOf?(path: string): string;
}

export interface Identity extends LogIdentity {
  readonly sessionId: string;
  /** The name of its format. */
  readonly format: string;
}

export interface Log extends LogFile {
  readonly identity: Identity | undefined;
}

export interface Session {
  readonly log: Log;
  /** The paths of its subagents' files, and of theirs. */
  readonly subagents: readonly string[];
  /** The files that it or they name, and that are not there. */
  readonly missing?: readonly string[];
}

/** Enough to tell whose log it is, even if it opens with a pasted image. */
export const LONGEST_HEAD = 2 ** 23;
/** The second is tried only if the first is too little. */
export const HEAD_SIZES = [2 ** 16, LONGEST_HEAD];

export const everyLogs = (): Logs[] => knownFormats().flatMap(({ logs }) => logs ?? []);

export const logsOf = ({ identity }: Log): Logs | undefined =>
  knownFormats().find(({ name }) => name === identity?.format)?.logs;

export const headAt = (files: Files, path: string, size: number): ReturnType<typeof headOf> =>
  headOf(unpacked(path, files.bytes(path)), size);

function valueStartingIn(text: string): unknown {
  const json = new PartialJson();
  json.push(text.slice(text.indexOf('{')));
  return json.value;
}

/** The records in text that may be cut off anywhere, whether it has one to a line or one spread over many. */
export function* recordsIn(head: string): Generator<Fields, void, void> {
  if (/^[^{]*\{\s*\n/.test(head)) return yield asFields(valueStartingIn(head));
  for (const [line] of head.matchAll(/\{[^\n]*/g)) {
    const record = parseJson(line) ?? valueStartingIn(line);
    if (isFields(record)) yield record;
  }
}

/** `head` is a saved log, or its start. A live stream has no other files, and gives nothing. */
export function identify(head: string): Identity | undefined {
  for (const record of recordsIn(head))
    for (const { name, logs } of knownFormats()) {
      try {
        const identity = logs?.identify(record);
        if (identity?.sessionId) return { ...identity, sessionId: identity.sessionId, format: name };
      } catch {
        // An app's format is also shown the records of all others, which must still open.
      }
    }
  return undefined;
}

export function logAt(path: string, identity: Identity | undefined): Log {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  return { path, folder, stem: unpackedName(path.slice(folder.length)).replace(/(?<=[^.])\.[^.]*$/, ''), identity };
}

/** Finds subagents' files. It lists each folder and reads each file's start once, so it is made anew for each search. */
export class SubagentSearch implements Folder {
  readonly #files: Files;
  readonly #listed = new Map<string, Promise<string[]>>();
  readonly #logs = new Map<string, Log>();

  constructor(files: Files) {
    this.#files = files;
  }

  async files(path: string, name: RegExp, deep = false): Promise<string[]> {
    const key = `${deep} ${path}`;
    const listing = this.#listed.get(key) ?? this.#list(path, deep);
    this.#listed.set(key, listing);
    return (await listing).filter((each) => unpackedName(each.slice(each.lastIndexOf('/') + 1)).search(name) >= 0);
  }

  /** A file that cannot be read has no identity. Reading it tells why. */
  async logAt(path: string): Promise<Log> {
    const log = this.#logs.get(path) ?? logAt(path, await this.#identityAt(path).catch(() => undefined));
    this.#logs.set(path, log);
    return log;
  }

  /** Parents come before their children. With `candidates`, they are looked for among those and not where they should be. */
  async partsOf(log: Log, candidates?: readonly Log[]): Promise<Omit<Session, 'log'>> {
    const logs = logsOf(log);
    return logs?.named ? this.#namedBy(logs, log) : { subagents: await this.#subagentsOf(logs, log, candidates) };
  }

  async #namedBy(logs: Logs, log: Log): Promise<Omit<Session, 'log'>> {
    const family = new Set([log.path]);
    const missing = new Set<string>();
    for (const path of family) {
      const parent = await this.logAt(path);
      for (const named of logs.named?.(parent, await this.#textAt(path)) ?? []) {
        const found = await this.#locate(named, parent);
        if (found === undefined) missing.add(named.name);
        else family.add(found);
      }
    }
    return { subagents: [...family].slice(1), missing: [...missing] };
  }

  /** A name comes from a log, so it is only compared with what the log's folder lists. */
  async #locate({ paths, sessionId }: NamedFile, { path: own, folder, identity }: Log): Promise<string | undefined> {
    const identityAt = async (path: string): Promise<Identity | undefined> => {
      if (path === own || (await this.#files.isUnder?.(folder, path)) === false) return undefined;
      const found = (await this.logAt(path)).identity;
      return found?.format === identity?.format ? found : undefined;
    };
    for (const wanted of paths) {
      if (wanted.split(/[\\/]/).includes('..')) continue;
      for (const path of await this.files(logAt(folder + wanted, undefined).folder, /./))
        if (unpackedName(path) === folder + wanted && (await identityAt(path))) return path;
    }
    for (const path of sessionId === undefined ? [] : await this.files(folder, /\.json$/))
      if ((await identityAt(path))?.sessionId === sessionId) return path;
    return undefined;
  }

  async #subagentsOf(logs: Logs | undefined, log: Log, candidates?: readonly Log[]): Promise<string[]> {
    const found = new Set<string>();
    for (const each of logs ? [logs] : everyLogs())
      for (const path of (await each.filed?.(this, log)) ?? []) found.add(path);
    if (!logs) return [...found];
    const family = new Set([log]);
    for (const parent of family) {
      const { format, sessionId = '' } = parent.identity ?? {};
      let text: Promise<string> | undefined;
      const textOfParent = (): Promise<string> => (text ??= this.#textAt(parent.path));
      for (const child of candidates ?? (await this.#logsNear(logs, log, sessionId))) {
        const { identity } = child;
        if (!identity?.isSubagent || identity.format !== format || family.has(child)) continue;
        if (identity.sessionId === sessionId || identity.sessionId === log.identity?.sessionId) continue;
        const { parentId } = identity;
        if (parentId === undefined ? !(await logs.owns?.(parent, child, textOfParent)) : parentId !== sessionId)
          continue;
        family.add(child);
        found.add(child.path);
      }
    }
    return [...found];
  }

  async #logsNear(logs: Logs, log: Log, sessionId: string): Promise<Log[]> {
    const near: Log[] = [];
    for (const path of await (logs.nearby?.(this, log, sessionId) ?? filesBeside(this, log, sessionId)))
      near.push(await this.logAt(path));
    return near;
  }

  async #list(folder: string, deep: boolean): Promise<string[]> {
    const paths = new Set(await this.#files.list(folder, deep));
    return [...paths].filter((path) => !hasPlainTwin(path, paths)).sort();
  }

  async #identityAt(path: string): Promise<Identity | undefined> {
    if (!(await this.#files.stat(path))) return undefined;
    for (const size of HEAD_SIZES) {
      const { text, isWhole } = await headAt(this.#files, path, size);
      const identity = identify(text);
      if (identity || isWhole) return identity;
    }
    return undefined;
  }

  #textAt(path: string): Promise<string> {
    return headAt(this.#files, path, MAX_SAVED_LENGTH).then(
      ({ text }) => text,
      () => '',
    );
  }
}
