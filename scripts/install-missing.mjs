// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const read = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});

const isInstalled = ([folder, { version, optional, link }]) =>
  !folder || optional || link || read(`${folder}/package.json`).version === version;

if (!Object.entries(read('package-lock.json').packages).every(isInstalled)) {
  console.log('Installing the dependencies.');
  const command = 'npm install --no-save --include=dev --ignore-scripts --no-audit --no-fund';
  process.exitCode = spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1;
}
