// npm run build -- [STEP]...
import { build } from 'esbuild';
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { SAMPLES } from '../components/viewer/samples.js';
import { classicScript } from './classic-script.js';
import { minifyStyles } from './minify-styles.js';
import { readElements } from './described-element.js';
import { editorData } from './editor-data.js';
import { filesIn, read, root, write } from './project.js';
import { wrappers } from './wrappers.js';

const steps: Record<string, () => void | Promise<void>> = {
  async manifest() {
    // Loaded on demand, because it brings two compilers.
    const { manifestFiles } = await import('./manifest.js');
    write(await manifestFiles());
  },
  wrappers: () => write(wrappers(readElements())),
  async modules() {
    rmSync(join(root, 'dist'), { recursive: true, force: true });
    // `check:types` checks them. Doing it here too would double the time of every install and test run.
    const { status } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck'], {
      cwd: root,
      stdio: 'inherit',
    });
    if (status !== 0) return void (process.exitCode = 1);
    write(Object.fromEntries(filesIn('dist', /\.js$/).map((path) => [path, minifyStyles(read(path))])));
    write({ 'dist/mcp-apps/sandbox.html': read('components/mcp-apps/sandbox.html') });
    // Loading its hundreds of modules one by one would take the command longer than most exports do.
    const command = join(root, 'dist/cli/command.js');
    await build({
      entryPoints: [command],
      outfile: command,
      allowOverwrite: true,
      bundle: true,
      packages: 'external',
      platform: 'node',
      format: 'esm',
    });
    chmodSync(join(root, 'dist/cli/main.js'), 0o755);
  },
  async script() {
    const { script, viewer, licences } = await classicScript();
    write({ 'dist/tool-blocks.js': script, 'dist/viewer.js': viewer, 'dist/THIRD-PARTY-LICENSES.md': licences });
    // The served page offers these when it finds no session.
    for (const path of Object.values(SAMPLES).flatMap(({ paths }) => paths))
      cpSync(join(root, 'demo/recordings', path), join(root, 'dist/recordings', path));
  },
  'editor-data': () => write(editorData(readElements())),
};

const chosen = process.argv.slice(2);
for (const name of chosen.length ? chosen : Object.keys(steps)) {
  const step = steps[name];
  if (!step) throw new Error(`Unknown step "${name}". Use ${Object.keys(steps).join(', ')}.`);
  await step();
}
