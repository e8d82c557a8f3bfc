import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** The text of generated files, by their path in the project. */
export type Files = Readonly<Record<string, string>>;

export const root = fileURLToPath(new URL('..', import.meta.url));

export const read = (path: string): string => readFileSync(join(root, path), 'utf8');

export const load = <Export>(path: string): Promise<Partial<Record<string, Export>>> =>
  import(pathToFileURL(join(root, path)).href) as Promise<Record<string, Export>>;

export function write(files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The files under a folder, as sorted paths in the project. */
export const filesIn = (folder: string, pattern: RegExp): string[] =>
  readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .map((path) => `${folder}/${path.replaceAll('\\', '/')}`)
    .filter((path) => pattern.test(path))
    .sort();

const { exports } = JSON.parse(read('package.json')) as { exports: Record<string, string> };

/** The source of each module entry, by the name that it is imported under. */
export const entries: ReadonlyMap<string, string> = new Map(
  Object.entries(exports)
    .filter(([, target]) => /^\.\/dist\/(?!tool-blocks\.js).*\.js$/.test(target))
    .map(([name, target]) => [
      `tool-blocks${name.slice(1)}`,
      target.replace('./dist', 'components').replace(/js$/, 'ts'),
    ]),
);

/** The folder in `components/` of each public tag. A tag is public when it has an entry of its own. */
export const tagFolders: ReadonlyMap<string, string> = new Map(
  [...entries.values()].flatMap((source) => {
    const [, folder, tag] = /^components\/((?:payloads|elements|views)\/([^/]+))\//.exec(source) ?? [];
    return folder && tag ? [[tag, folder] as const] : [];
  }),
);

export const publicTags: readonly string[] = [...tagFolders.keys()];
