/** The sessions on this machine: it lists, searches and watches them, and keeps nothing on disk. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import '../formats/all.js';
import type { Environment } from '../formats/logs.js';
import { knownFormats } from '../formats/registry.js';
import { Families, isSubagentFile } from '../sessions/families.js';
import { unpackedName } from '../sessions/log-bytes.js';
import { logsOf, SubagentSearch, type Files, type Log, type Session } from '../sessions/log-files.js';
import { matchesIn, type Mask } from '../sessions/matches.js';
import { openSessions, pathsOf } from '../sessions/read.js';
import { sieveFor } from '../sessions/sieve.js';
import type { FoundSession, SessionChange, SessionSummary } from '../sessions/summary.js';
import { withoutEscapes } from '../text/ansi.js';
import type { Fields } from '../text/narrow.js';
import { Transcript } from '../transcript/transcript.js';
import { withSlashes } from './disk.js';
import { excerpted } from './excerpts.js';
import { LogIndex, QUIET_MS } from './log-index.js';
import { breathe, LogTree, type Root, type TreeFile } from './log-tree.js';
import { hasSqlite } from './sqlite.js';
import { isStore, StoredSessions, type Stored } from './stored-sessions.js';
import { TreeWatch } from './tree-watch.js';

export interface CatalogueOptions {
  /** Where to look, in place of each agent's home. */
  readonly folders?: readonly string[];
  readonly env?: Environment;
  readonly home?: string;
  /** Is given each title and snippet before it is cut short. */
  readonly mask?: Mask;
  /** Spares the reading that tells whether a log is being worked on, for a caller that does not show it. */
  readonly ignoresWorking?: boolean;
}

export interface Place {
  /** Nothing, for a folder that was named. */
  readonly agent: string | undefined;
  readonly path: string;
  readonly exists: boolean;
  readonly note?: string;
}

export interface SessionFile {
  /** It stays the same when the file is compressed or archived. */
  readonly key: string;
  readonly path: string;
  readonly name: string;
}

export type { SessionChange };

interface Run {
  readonly summary: SessionSummary;
  readonly transcript: Transcript;
}

const ANY_LOG = /\.(?:jsonl?|ndjson|sse)$|(?:^|\/)opencode(?:-[\w.-]+)?\.db$/i;
const NO_SQLITE =
  'Reading the store of opencode needs Node 22.13 or later. With this Node, run `opencode export ID > FOLDER/ID.json` and name that folder.';
const LONGEST_TITLE = 200;
const LARGEST_SEARCHED = 500 * 2 ** 20;

const timeOf = (entry: TreeFile | Stored): number =>
  'summary' in entry ? Date.parse(entry.summary.updatedAt) : entry.modifiedAt;

function rootsFor({ folders = [], env = process.env, home = homedir() }: CatalogueOptions): Root[] {
  const roots: Root[] = folders.length
    ? folders.map((path) => ({ agent: undefined, path, names: ANY_LOG, depth: Infinity }))
    : knownFormats().flatMap(
        ({ name, logs }) => logs?.homes?.(env, home).map((each) => ({ ...each, agent: name })) ?? [],
      );
  const absolute = roots.map((root) => ({ ...root, path: withSlashes(resolve(root.path)) }));
  return absolute.sort((a, b) => (a.agent ?? '').localeCompare(b.agent ?? ''));
}

export class Catalogue {
  readonly #tree: LogTree;
  readonly #index: LogIndex;
  readonly #mask: Mask;
  readonly #ignoresWorking: boolean;
  readonly #listeners = new Set<(change: SessionChange) => void>();
  readonly #stored: StoredSessions;
  /** When a subagent of each session was last seen to write. Its parent's log is quiet meanwhile. */
  readonly #delegatedAt = new Map<string, number>();
  /** For each session that is working, the timer that looks again once it has been quiet for too long. */
  readonly #expiries = new Map<string, NodeJS.Timeout>();
  #watch?: TreeWatch;
  #telling = Promise.resolve();

  constructor(options: CatalogueOptions = {}) {
    this.#tree = new LogTree(rootsFor(options));
    this.#index = new LogIndex(this.#tree);
    this.#stored = new StoredSessions(this.#tree, (text) => this.#titleOf(text));
    this.#ignoresWorking = options.ignoresWorking ?? false;
    this.#mask = options.mask ?? ((text) => text);
  }

  /** Where it looks. A `note` is there once a list or a search has started. */
  get places(): Place[] {
    const stores = [...this.#tree.files.values()].filter(isStore);
    return this.#tree.roots.map((root) => {
      const exists = existsSync(root.path);
      const hasStore = root.agent === 'opencode' ? exists : stores.some((store) => store.root === root);
      return { agent: root.agent, path: root.path, exists, ...(hasStore && !hasSqlite() && { note: NO_SQLITE }) };
    });
  }

  /** The files that were found to be unreadable or damaged so far. */
  get problems(): { path: string; message: string }[] {
    return Array.from(this.#tree.problems, ([path, message]) => ({ path, message }));
  }

  /** Newest first. Each is given as soon as the ends of its file are read. */
  async *list(): AsyncGenerator<SessionSummary, void, void> {
    for (const entry of this.#entries()) {
      const summary = 'summary' in entry ? entry.summary : await this.#summaryOf(entry);
      if (summary) yield summary;
      await breathe();
    }
  }

  /** The session's log, and then its subagents' files. None for an unknown id, or for a session in a store. */
  async filesOf(id: string): Promise<SessionFile[]> {
    const file = this.#fileOf(id);
    if (!file || !(await this.#summaryOf(file))) return [];
    const session = await this.#sessionOf(await this.#index.logOf(file), await this.#families());
    return pathsOf(session).flatMap((path) => {
      const key = this.#tree.files.get(path)?.key;
      return key ? { key, path, name: unpackedName(path.slice(path.lastIndexOf('/') + 1)) } : [];
    });
  }

  /** For a session in opencode's store: all its events as they are now, to `push`. Pushing them again doubles nothing. */
  eventsOf(id: string): Fields[] | undefined {
    if (!this.#stored.find(id) && !this.#fileOf(id)) this.#entries();
    const stored = this.#stored.find(id);
    return stored && this.#stored.eventsOf(stored);
  }

  /** The sessions that show `text`, newest first. It ends quietly when `signal` aborts. */
  async *search(text: string, signal?: AbortSignal): AsyncGenerator<FoundSession, void, void> {
    const sought = text.trim();
    if (!sought) return;
    const entries = this.#entries();
    const families = await this.#families();
    const sieve = sieveFor(sought);
    const sifted = new Map<string, boolean>();
    const mayShow = async ({ path }: Log): Promise<boolean> => {
      const file = this.#tree.files.get(path);
      if (file && !sifted.has(path)) sifted.set(path, await this.#index.mayShow(file, sieve, signal));
      return sifted.get(path) === true;
    };
    for (const entry of entries) {
      await breathe();
      if (signal?.aborted) return;
      const run = await ('summary' in entry
        ? this.#storedRun(entry, sieve)
        : this.#loggedRun(entry, families, mayShow, excerpted(this.#tree, sieve), signal));
      const matches = run ? matchesIn(run.transcript.items, sought, this.#mask) : [];
      if (run && matches.length && !signal?.aborted) yield { ...run.summary, matches };
    }
  }

  /** Tells of each session that comes, changes or goes from now on. Returns the function that ends that. */
  watch(listener: (change: SessionChange) => void): () => void {
    this.#listeners.add(listener);
    if (!this.#watch) {
      this.#watch = new TreeWatch(this.#tree, (files) => this.#noteChanges(files));
      for (const store of this.#tree.newestFirst().filter(isStore)) this.#stored.changesIn(store);
    }
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size) return;
      this.#watch?.close();
      this.#watch = undefined;
      for (const timer of this.#expiries.values()) clearTimeout(timer);
    };
  }

  #scan(): void {
    if (this.#watch) this.#watch.flush(true);
    else this.#tree.scan();
  }

  #entries(): (TreeFile | Stored)[] {
    this.#scan();
    return this.#tree
      .newestFirst()
      .flatMap<TreeFile | Stored>((file) => (isStore(file) ? this.#stored.read(file) : file))
      .sort((a, b) => timeOf(b) - timeOf(a));
  }

  #logFiles(): TreeFile[] {
    return this.#tree.newestFirst().filter((file) => !isStore(file));
  }

  #fileOf(id: string): TreeFile | undefined {
    const find = (): TreeFile | undefined => this.#logFiles().find(({ key }) => key === id);
    this.#watch?.flush();
    const watched = this.#watch && find();
    if (watched && existsSync(watched.path)) return watched;
    if (this.#stored.find(id)) return undefined;
    this.#scan();
    return find();
  }

  async #logs(): Promise<Log[]> {
    const logs: Log[] = [];
    for (const file of this.#logFiles()) {
      logs.push(await this.#index.logOf(file));
      await breathe();
    }
    return logs;
  }

  async #families(): Promise<Families> {
    return new Families(await this.#logs());
  }

  async #sessionOf(log: Log, families: Families): Promise<Session> {
    return { log, ...(await new SubagentSearch(this.#tree).partsOf(log, families.candidatesFor(log))) };
  }

  /** The logs of the sessions that these files are parts of. */
  async #ownersOf(parts: readonly Log[]): Promise<Log[]> {
    const logs = await this.#logs();
    const paths = new Set(parts.map(({ path }) => path));
    const families = new Families([...new Set([...logs, ...parts])]);
    return logs.filter(
      (log) => !isSubagentFile(log) && families.candidatesFor(log).some(({ path }) => paths.has(path)),
    );
  }

  /** A trajectory does not know that another names it as a subagent's. */
  async #isNamedByAnother(log: Log): Promise<boolean> {
    if (!logsOf(log)?.named) return false;
    for (const file of this.#logFiles()) {
      if (file.path === log.path || !log.folder.startsWith(file.path.slice(0, file.path.lastIndexOf('/') + 1)))
        continue;
      if ((await this.#index.namedBy(file)).includes(log.path)) return true;
    }
    return false;
  }

  #titleOf(text: string): string {
    const line = [...this.#mask(withoutEscapes(text)).replace(/\s+/g, ' ').trim()];
    return line.slice(0, LONGEST_TITLE).join('') + (line.length > LONGEST_TITLE ? '…' : '');
  }

  /** Nothing, for a file that is no session's own log. */
  async #summaryOf(file: TreeFile): Promise<SessionSummary | undefined> {
    const log = await this.#index.logOf(file);
    if (isSubagentFile(log)) return undefined;
    const { agent, title, prompt, cwd } = (await this.#index.gistOf(file)) ?? {};
    if (!agent || (await this.#isNamedByAnother(log))) return undefined;
    const quietFor = Date.now() - Math.max(file.modifiedAt, this.#delegatedAt.get(file.path) ?? 0);
    const isWorking = !this.#ignoresWorking && quietFor < QUIET_MS && this.#index.isMidTurn(file);
    if (isWorking) this.#expire(file, QUIET_MS - Math.max(0, quietFor));
    const updatedAt = new Date(file.modifiedAt).toISOString();
    return {
      id: file.key,
      agent,
      title: this.#titleOf(title || prompt || ''),
      cwd,
      updatedAt,
      path: file.path,
      isWorking,
    };
  }

  #storedRun(stored: Stored, sieve: (piece: string) => boolean): Promise<Run | undefined> {
    const events = this.#stored.eventsOf(stored) ?? [];
    if (!sieve(Buffer.from(JSON.stringify(events)).toString('latin1'))) return Promise.resolve(undefined);
    const transcript = new Transcript();
    for (const event of events) transcript.push(event);
    return Promise.resolve({ summary: stored.summary, transcript });
  }

  /** Reads a session, but only if the bytes of one of its files may show the text. */
  async #loggedRun(
    file: TreeFile,
    families: Families,
    mayShow: (log: Log) => Promise<boolean>,
    files: Files,
    signal: AbortSignal | undefined,
  ): Promise<Run | undefined> {
    const log = await this.#index.logOf(file);
    if (isSubagentFile(log)) return undefined;
    let isCandidate = false;
    for (const each of [log, ...families.candidatesFor(log)]) isCandidate ||= await mayShow(each);
    const summary = isCandidate ? await this.#summaryOf(file) : undefined;
    if (!summary) return undefined;
    const check = (_: string, size: number): void => {
      if (size > LARGEST_SEARCHED) throw new Error('It is too large to search. The limit is 500 MB, unpacked.');
    };
    try {
      const session = await this.#sessionOf(log, families);
      return { summary, transcript: (await openSessions(files, [session], { signal, check })).transcript };
    } catch (error) {
      if (!signal?.aborted && existsSync(file.path)) this.#tree.report(file.path, error);
      return undefined;
    }
  }

  #expire(file: TreeFile, left: number): void {
    if (!this.#watch) return;
    clearTimeout(this.#expiries.get(file.key));
    this.#expiries.set(file.key, setTimeout(() => this.#noteChanges([file]), left + 1000).unref());
  }

  /** One batch at a time, so that an older summary never follows a newer one. */
  #noteChanges(files: readonly TreeFile[]): void {
    this.#telling = this.#telling
      .then(async () => {
        const stores = files.filter(isStore).flatMap((store) => this.#stored.changesIn(store));
        const logs = await this.#changesOf(files.filter((file) => !isStore(file)));
        for (const change of [...stores, ...logs]) for (const listener of this.#listeners) listener(change);
      })
      .catch(console.error);
  }

  async #changesOf(files: readonly TreeFile[]): Promise<SessionChange[]> {
    const ids = new Set<string>();
    const parts: Log[] = [];
    for (const file of files) {
      const log = await this.#index.logOf(file);
      if (isSubagentFile(log) || logsOf(log)?.named) parts.push(log);
      if (!isSubagentFile(log)) ids.add(file.key);
    }
    const owners = new Set((parts.length ? await this.#ownersOf(parts) : []).map(({ path }) => path));
    for (const path of owners) this.#delegatedAt.set(path, Date.now());
    const changes = new Map(Array.from(ids, (id): [string, SessionChange] => [id, { id, session: undefined }]));
    for (const file of this.#logFiles()) {
      if (!ids.has(file.key) && !owners.has(file.path)) continue;
      const session = await this.#summaryOf(file);
      // A log that is still empty, or is being written anew, has not gone.
      if (session) changes.set(file.key, { id: file.key, session });
      else changes.delete(file.key);
    }
    return [...changes.values()];
  }
}
