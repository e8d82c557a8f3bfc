/** Among many logs, which subagents' files may belong to which, judged by names and places alone. */
import { logsOf, type Log } from './log-files.js';

/** How far above a subagent's file the folder that is named after its session may be. */
const DEEPEST = 4;

/** The ways in which a subagent's file points at a parent. */
function linksFrom({ folder, identity }: Log): string[] {
  const names = folder.split('/').slice(0, -1);
  const above = names
    .map((name, index) => [`id ${name}`, `under ${names.slice(0, index + 1).join('/')}`])
    .slice(-DEEPEST);
  return [identity?.parentId ? `id ${identity.parentId}` : `beside ${folder}`, ...above.flat()];
}

const linksTo = ({ folder, stem, identity }: Log): string[] => [
  `id ${identity?.sessionId}`,
  `under ${folder}${stem}`,
  `under ${folder}subagents`,
  `beside ${folder}`,
];

/** An older file under `subagents` does not say whose it is. */
export const isSubagentFile = ({ identity, folder }: Log): boolean =>
  identity?.isSubagent === true || folder.endsWith('/subagents/');

export class Families {
  readonly #children = new Map<string, Log[]>();
  /** Logs that name each other's files, and so do not know whether they are a part of another. */
  readonly #naming: readonly Log[];

  constructor(logs: readonly Log[]) {
    this.#naming = logs.filter((log) => logsOf(log)?.named);
    for (const log of logs.filter(isSubagentFile))
      for (const link of linksFrom(log)) {
        const children = this.#children.get(link) ?? [];
        this.#children.set(link, children);
        children.push(log);
      }
  }

  /** All that may be under `log`, and perhaps more. `SubagentSearch` has the last word. */
  candidatesFor(log: Log): Log[] {
    if (logsOf(log)?.named) return this.#naming.filter((other) => other !== log && other.folder.startsWith(log.folder));
    const family = new Set([log]);
    for (const member of family)
      for (const link of linksTo(member)) for (const child of this.#children.get(link) ?? []) family.add(child);
    return [...family].slice(1).sort((a, b) => a.path.localeCompare(b.path));
  }
}
