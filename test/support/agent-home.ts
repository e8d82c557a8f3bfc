/** A home folder with the logs of agents, made for one test. */
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { TestContext } from 'node:test';
import { fileURLToPath } from 'node:url';
import type { Catalogue, SessionChange } from '../../components/cli/catalogue.js';

const recordings = fileURLToPath(new URL('../../demo/recordings/', import.meta.url));

export const recorded = (name: string): string => readFileSync(join(recordings, name), 'utf8');

export const jsonLines = (...records: unknown[]): string =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A record of a Claude Code log. */
export const said = (type: 'user' | 'assistant', content: unknown, more: object = {}): object => ({
  type,
  uuid: crypto.randomUUID(),
  sessionId: 'one',
  cwd: '/work/shop',
  message: { id: crypto.randomUUID(), role: type, content, stop_reason: type === 'user' ? undefined : 'end_turn' },
  ...more,
});

export class Home {
  readonly path = realpathSync(mkdtempSync(join(tmpdir(), 'tool-blocks-home-')));
  #clock = Date.UTC(2026, 0, 1) / 1000;

  constructor(test: TestContext) {
    test.after(() => rmSync(this.path, { recursive: true }));
  }

  /** Each file is a minute newer than the one before. */
  write(name: string, content: string | Uint8Array): string {
    const path = join(this.path, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    utimesSync(path, (this.#clock += 60), this.#clock);
    return path;
  }

  copy(recording: string, name: string): void {
    cpSync(join(recordings, recording), join(this.path, name), { recursive: true });
  }
}

export async function all<Value>(values: AsyncIterable<Value>): Promise<Value[]> {
  const list: Value[] = [];
  for await (const value of values) list.push(value);
  return list;
}

/** Watches until the test ends. Gives a function that waits for the next change of some kind. */
export function changesOf(catalogue: Catalogue, test: TestContext) {
  let take: (change: SessionChange) => unknown = () => undefined;
  test.after(catalogue.watch((change) => take(change)));
  return (isAwaited: (change: SessionChange) => unknown): Promise<SessionChange> =>
    new Promise((resolve) => (take = (change) => isAwaited(change) && resolve(change)));
}
