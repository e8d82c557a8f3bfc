/** What a format says of the logs that its agent keeps. In a path `/` parts the names, and a folder's path ends in one. */
import type { Fields } from '../text/narrow.js';

export interface LogIdentity {
  readonly sessionId: string | undefined;
  readonly isSubagent?: boolean;
  /** The session that started this one, if the log says so. */
  readonly parentId?: string | undefined;
  /** Epoch milliseconds. */
  readonly startedAt?: number | undefined;
}

export interface LogFile {
  readonly path: string;
  readonly folder: string;
  /** Its name without `.jsonl`, `.jsonl.gz` or the like. */
  readonly stem: string;
  readonly identity?: LogIdentity | undefined;
}

export interface Folder {
  /** The paths of the files in the folder at `path`, or with `deep` anywhere under it, whose unpacked name matches. */
  files(path: string, name: RegExp, deep?: boolean): Promise<string[]>;
}

/** A file that a log names as a part of its run. */
export interface NamedFile {
  /** As the log gives it. */
  readonly name: string;
  /** Where it may be, relative to the log's folder. The first that is there counts, unless it lies outside that folder. */
  readonly paths: readonly string[];
  /** Tells it among the files beside the log, if it has been renamed. */
  readonly sessionId?: string | undefined;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** A folder in which an agent keeps logs. */
export interface LogHome {
  readonly path: string;
  /** Matches the path of a log from that folder on, without `.gz` or `.zst`. */
  readonly names: RegExp;
  /** How many folders may lie between it and a log. */
  readonly depth: number;
}

/** A file apart from a log, in which its agent keeps the session's title or working folder. */
export interface Sidecar {
  pathOf(log: LogFile): string | undefined;
  /** One file may describe many sessions, so it is parsed once and then asked by a session's id. */
  parse(text: string): (sessionId: string) => { readonly title?: string; readonly cwd?: string };
}

export interface Logs {
  /** Where the agent keeps its logs, given the environment's variables and the user's home folder. */
  homes?(env: Environment, home: string): readonly LogHome[];
  /** The part of a path that stays the same when the agent moves the log. It is given the paths of all formats. */
  lastingPath?(path: string): string;
  /** Texts, one of which is in each line that bears on the title. `text` is the start and the end of a log. */
  titleMarks?(text: string): readonly string[];
  readonly sidecar?: Sidecar;
  /** Is given a file's records in order, until it returns a `sessionId`. The last may be cut short. */
  identify(record: Fields): LogIdentity | undefined;
  /**
   * The files that may be of the subagents of `sessionId`, which is the log's own or that of one of its subagents.
   * Other sessions' may be among them. By default, the JSON files beside the log.
   */
  nearby?(folder: Folder, log: LogFile, sessionId: string): Promise<string[]>;
  /** The files that belong to the log by their place, whatever they and the log hold. */
  filed?(folder: Folder, log: LogFile): Promise<string[]>;
  /** The files that the log, whose whole text is `text`, names itself. No others are then looked for. */
  named?(log: LogFile, text: string): readonly NamedFile[];
  /** Whether a subagent's log that names no parent belongs to this one, whose whole text `text` gives. */
  owns?(parent: LogFile, child: LogFile, text: () => Promise<string>): boolean | Promise<boolean>;
  /** If the file at `path` would be a mere note on a log, the path of that log. */
  noteOn?(path: string): string | undefined;
  /** The fields in which logs of one conversation share ids, each with the shape of such an id. */
  readonly ties?: Readonly<Record<string, RegExp>>;
}

export const ANY_ID = /./;

/** The files in a log's folder, and under the folders there that are named after it, its session, or `subagents`. */
export async function filesBeside(folder: Folder, log: LogFile, id: string, name = /\.jsonl?$/): Promise<string[]> {
  const under = (each: string): Promise<string[]> => folder.files(`${log.folder}${each}/`, name, true);
  // The id comes from the log, and must not lead to another folder.
  const byId = /^[\w-]+$/.test(id) ? under(id) : [];
  return (await Promise.all([under(log.stem), folder.files(log.folder, name), under('subagents'), byId])).flat();
}

/** Whether a file lies under a folder that is named after a log or its session, and the log does not. */
export function isFiledUnder({ folder, stem, identity }: LogFile, { path }: LogFile): boolean {
  const named = `/${identity?.sessionId}/`;
  return path.startsWith(`${folder}${stem}/`) || (`/${path}`.includes(named) && !`/${folder}`.includes(named));
}
