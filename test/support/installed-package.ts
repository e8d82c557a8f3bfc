import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { root } from '../../scripts/project.js';

/** Runs a command and returns what it printed. If it fails, so does the test, with all of its output. */
function runIn(cwd, program, ...args) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 26 });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${error ?? stdout + stderr}`);
  return stdout;
}

/** An empty project outside the checkout, which lasts until the test file ends. */
export function emptyProject() {
  const folder = mkdtempSync(join(tmpdir(), 'tool-blocks-user-'));
  after(() => rmSync(folder, { recursive: true }));
  const project = {
    folder,
    path: (...parts) => join(folder, ...parts),
    read: (path) => readFileSync(project.path(path), 'utf8'),
    write(path, text) {
      mkdirSync(dirname(project.path(path)), { recursive: true });
      writeFileSync(project.path(path), text);
    },
    run: (...command) => runIn(folder, ...command),
    /** Runs one of the checkout's own tools, such as `tsc`, on the project. */
    tool: (name, ...args) => project.run(join(root, 'node_modules/.bin', name), ...args),
    install: (...specs) => project.run('npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...specs),
    /** Packs the checkout as `npm publish` would, and returns the path of the tarball. */
    pack: () =>
      project.path(runIn(root, 'npm', 'pack', '--silent', '--pack-destination', folder).trim().split('\n').at(-1)),
  };
  project.write('package.json', JSON.stringify({ private: true, type: 'module' }));
  return project;
}

/** `name@version` of a package that is installed under `folder` in the checkout. */
export const asInstalled = (name, folder = '.') =>
  `${name}@${JSON.parse(readFileSync(join(root, folder, 'node_modules', name, 'package.json'), 'utf8')).version}`;
