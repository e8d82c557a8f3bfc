/** The command's files: those on the disk, and standard input. */
import { createReadStream, readdirSync, readFileSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { Bytes } from '../sessions/log-bytes.js';
import type { Files } from '../sessions/log-files.js';

export const STANDARD_INPUT = '-';

export const withSlashes = (path: string): string => path.replaceAll(sep, '/');

export function reasonOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

export const failureAt = (path: string, error: unknown): Error =>
  new Error(`${path}: ${reasonOf(error)}`, { cause: error });

/** Its paths are absolute, since a format may know a log by the folders above it. */
export class Disk implements Files {
  readonly #typed = new Map<string, string>();
  readonly #showsAbsolute: boolean;

  /** `logs` are as the user typed them. */
  constructor(logs: readonly string[]) {
    for (const log of logs) this.#typed.set(log === STANDARD_INPUT ? log : withSlashes(resolve(log)), log);
    this.#showsAbsolute = logs.some(isAbsolute);
  }

  /** The paths of the logs that were named. */
  get logs(): string[] {
    return [...this.#typed.keys()];
  }

  /** A path that the system takes. One that was typed is kept, since `..` after a link cannot be worked out from the text. */
  locate(path: string): string {
    return this.#typed.get(path) ?? path;
  }

  nameOf(path: string): string {
    if (path === STANDARD_INPUT) return 'standard input';
    return this.#typed.get(path) ?? (this.#showsAbsolute ? path : relative('', path));
  }

  async list(folder: string, deep: boolean): Promise<string[]> {
    const names = await readdir(folder, { recursive: deep }).catch(() => []);
    return names.map((name) => folder + withSlashes(name));
  }

  async stat(path: string): ReturnType<Files['stat']> {
    const stats = path === STANDARD_INPUT ? undefined : await stat(this.locate(path)).catch(() => undefined);
    return stats?.isFile() ? { size: stats.size, modifiedAt: stats.mtimeMs } : undefined;
  }

  async isUnder(folder: string, path: string): Promise<boolean> {
    const [top, file] = await Promise.all([folder, path].map((each) => realpath(each).catch(() => undefined)));
    return top !== undefined && file?.startsWith(top.endsWith(sep) ? top : top + sep) === true;
  }

  async *bytes(path: string): Bytes {
    try {
      yield* path === STANDARD_INPUT ? process.stdin : createReadStream(this.locate(path));
    } catch (error) {
      throw new Error(reasonOf(error), { cause: error });
    }
  }
}

const inPackage = (path: string): URL => new URL(`../../${path}`, import.meta.url);

export const packageFile = (path: string): string => readFileSync(inPackage(path), 'utf8');

export const themeNames = (): string[] =>
  readdirSync(inPackage('themes'))
    .map((file) => file.replace(/\.css$/, ''))
    .filter((name) => name !== 'static');
