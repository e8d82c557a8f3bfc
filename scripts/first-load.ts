import { join, relative } from 'node:path';
import { build, type Rolldown } from 'vite';
import { read, root } from './project.js';

/** It stands in the project, so that it can import the package by name. */
const PAGE = join(root, 'page.js');

const { peerDependencies } = JSON.parse(read('package.json')) as { peerDependencies: Record<string, string> };

export interface FirstLoad {
  /** The minified code of each file. */
  readonly files: readonly string[];
  /** The modules that have code in them, as paths in the project. */
  readonly modules: readonly string[];
}

/** What a page with this script fetches before it runs, when Vite bundles it from `dist/`. Peers such as React are left out. */
export async function firstLoad(script: string): Promise<FirstLoad> {
  const { output } = (await build({
    root,
    configFile: false,
    logLevel: 'error',
    plugins: [
      { name: 'page', resolveId: (id) => (id === PAGE ? id : null), load: (id) => (id === PAGE ? script : null) },
    ],
    build: {
      write: false,
      target: 'es2023',
      reportCompressedSize: false,
      rolldownOptions: {
        input: PAGE,
        external: Object.keys(peerDependencies).map((name) => new RegExp(`^${name}(/|$)`)),
      },
    },
  })) as Rolldown.RolldownOutput;
  const chunks = output.filter((file) => file.type === 'chunk');
  const loaded = new Set(chunks.filter(({ isEntry }) => isEntry));
  for (const { imports } of loaded) for (const chunk of chunks) if (imports.includes(chunk.fileName)) loaded.add(chunk);
  return {
    files: [...loaded].map(({ code }) => code),
    modules: [...loaded]
      .flatMap(({ modules }) => Object.entries(modules))
      .flatMap(([id, { renderedLength }]) => (renderedLength ? relative(root, id).replaceAll('\\', '/') : [])),
  };
}
