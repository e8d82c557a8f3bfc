/** Reads the logs that were named, and refuses those that cannot be exported. */
import { stat } from 'node:fs/promises';
import '../formats/all.js';
import type { Problem } from '../model/items.js';
import { sessionsAt } from '../sessions/find.js';
import { openSessions, pathsOf, type OpenedSession } from '../sessions/read.js';
import type { Transcript } from '../transcript/transcript.js';
import { Disk, STANDARD_INPUT } from './disk.js';
import type { Options } from './options.js';
import { refuseOverwriting } from './output.js';
import { refuseLargeLogs, refuseLongRun } from './size-limits.js';

const MOST_NAMED = 10;

export function describeProblem({ source, line, message }: Problem): string {
  const place = [source, line && `line ${line}`].filter(Boolean).join(', ');
  return place ? `${place}: ${message}` : message;
}

/** The size on disk is known at once. That of a pipe or a compressed file shows only as it is read. */
async function refuseLargeFiles(disk: Disk, paths: readonly string[]): Promise<void> {
  let size = 0;
  for (const path of paths) {
    const stats = await stat(path === STANDARD_INPUT ? '/dev/stdin' : disk.locate(path)).catch(() => undefined);
    refuseLargeLogs(disk.nameOf(path), (size += stats?.isFile() ? stats.size : 0));
  }
}

function refuseEmpty({ transcript, isEmpty }: OpenedSession, names: readonly string[]): void {
  if (!isEmpty) return;
  const firstOfEach = transcript.problems.filter(
    ({ source }, index, all) => all.findIndex((other) => other.source === source) === index,
  );
  const causes = firstOfEach.slice(0, MOST_NAMED).map(describeProblem).join(' ');
  throw new Error(causes || `${names.join(', ')}: It holds no messages or calls.`);
}

function refuseUnrelated({ mainLog, unrelated }: OpenedSession): void {
  if (unrelated.length === 0) return;
  const more = unrelated.length > MOST_NAMED ? ` and ${unrelated.length - MOST_NAMED} more` : '';
  throw new Error(
    `${unrelated.slice(0, MOST_NAMED).join(', ')}${more} ${unrelated.length > 1 ? 'are' : 'is'} not of the same session as ${mainLog}. Export each log by itself.`,
  );
}

/** The logs and their subagents' files as one run. */
export async function readLogs(options: Options): Promise<Transcript> {
  const disk = new Disk(options.logs);
  const sessions = await sessionsAt(disk, disk.logs);
  const paths = sessions.flatMap(pathsOf);
  await refuseOverwriting(
    options.output,
    paths.map((path) => disk.locate(path)),
  );
  await refuseLargeFiles(disk, paths);
  const opened = await openSessions(disk, sessions, {
    format: options.from,
    check(name, size, transcript) {
      refuseLargeLogs(name, size);
      refuseLongRun(name, transcript);
    },
  });
  refuseEmpty(
    opened,
    sessions.map(({ log }) => disk.nameOf(log.path)),
  );
  refuseUnrelated(opened);
  return opened.transcript;
}
