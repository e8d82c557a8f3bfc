import { Transcript, type Problem } from 'tool-blocks';
import { ONLY_BOOKKEEPING, UNREADABLE, type FileProblem } from './problems.js';
import type { Session } from './sessions.js';

/** The page lists the problems above the run, each with its file, so the feed is not told of them. They are still saved. */
class OpenedLog extends Transcript {
  override get problems(): readonly Problem[] {
    return [];
  }

  get reported(): readonly Problem[] {
    return super.problems;
  }
}

export interface Reading {
  /** None, if there is nothing to show. */
  readonly transcript: Transcript | undefined;
  readonly problems: readonly FileProblem[];
}

export async function readSession(
  { log, subagents }: Session,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Reading> {
  const logs = [log, ...subagents];
  const size = logs.reduce((sum, { file }) => sum + file.size, 0);
  const transcript = new OpenedLog();
  const paths = new Map<Problem, string>();
  const problems: FileProblem[] = [];
  let bytesRead = 0;
  for (const { file, path } of logs) {
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        onProgress((bytesRead += chunk.length) / size);
        stream.enqueue(chunk);
      },
    });
    await transcript
      .read(file.stream().pipeThrough(counter), { signal })
      .catch(() => problems.push({ path, message: UNREADABLE }));
    signal.throwIfAborted();
    for (const problem of transcript.reported) if (!paths.has(problem)) paths.set(problem, path);
  }
  transcript.end();
  problems.push(...transcript.reported.map((problem) => ({ ...problem, path: paths.get(problem) ?? log.path })));
  if (transcript.items.some(({ kind }) => kind !== 'turn-end')) return { transcript, problems };
  return {
    transcript: undefined,
    problems: problems.length ? problems : [{ path: log.path, message: ONLY_BOOKKEEPING }],
  };
}
