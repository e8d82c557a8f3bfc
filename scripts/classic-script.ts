import { build, type BuildOptions, type Plugin } from 'esbuild';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { minifyStyles } from './minify-styles.js';
import { read, root } from './project.js';

const minifyingStyles: Plugin = {
  name: 'minify-styles',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) => ({ contents: minifyStyles(readFileSync(path, 'utf8')), loader: 'ts' })),
};

function licenceOf(folder: string): string {
  const { name, version } = JSON.parse(read(`${folder}/package.json`)) as { name: string; version: string };
  const file = readdirSync(join(root, folder)).find((candidate) => /^licen[cs]e/i.test(candidate));
  if (!file) throw new Error(`${name} is bundled, but has no licence file.`);
  return `## ${name} ${version}\n\n\`\`\`text\n${read(`${folder}/${file}`).trim()}\n\`\`\`\n`;
}

/** One script, with what its modules load lazily inlined, and the folders of the packages that it holds. */
async function bundle(entry: string, options: BuildOptions = {}): Promise<{ script: string; packages: string[] }> {
  const { outputFiles, metafile } = await build({
    ...options,
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    format: 'iife',
    target: 'es2022',
    minify: true,
    plugins: [minifyingStyles],
    metafile: true,
    write: false,
    logLevel: 'silent',
  });
  return {
    // esbuild leaves patterns unescaped, and a page from disk may declare no encoding.
    script: outputFiles
      .map(({ text }) => text)
      .join('')
      .replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
    packages: Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  };
}

/** The whole library as one script, the script of the page that the command serves, and the licences of what they hold. */
export async function classicScript(): Promise<{ script: string; viewer: string; licences: string }> {
  const [library, viewer] = await Promise.all([
    bundle('components/script.ts', {
      globalName: 'library',
      // The tags belong to the first copy on a page, so a second one must not take the global from it.
      banner: { js: 'globalThis.ToolBlocks ??= (() => {' },
      footer: { js: 'return library; })();' },
    }),
    bundle('components/viewer/served-page.ts'),
  ]);
  const packages = [...new Set([...library.packages, ...viewer.packages])].sort();
  return {
    script: library.script,
    viewer: viewer.script,
    licences: ['# Software in tool-blocks.js and viewer.js\n', ...packages.map(licenceOf)].join('\n'),
  };
}
