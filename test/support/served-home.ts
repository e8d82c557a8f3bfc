/** A home folder that a test makes, and `tool-blocks serve` running on it. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterEach } from 'node:test';
import { root } from '../../scripts/project.js';

const endings = [];
afterEach(async () => {
  for (const end of endings.splice(0).reverse()) await end();
});

/** It lasts until the test ends, as does each server that is started on it. */
export function emptyHome(command = join(root, 'dist/cli/main.js')) {
  const folder = mkdtempSync(join(tmpdir(), 'tool-blocks-home-'));
  endings.push(() => rmSync(folder, { recursive: true }));
  const path = (name) => join(folder, name);
  return {
    folder,
    path,
    write(name, content, options?) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content, options);
    },
    append: (name, content) => appendFileSync(path(name), content),
    async serve(args = ['--port', '0', '--no-open']) {
      const env = { HOME: folder, USERPROFILE: folder, PATH: `${path('bin')}:/usr/bin:/bin` };
      const child = spawn(process.execPath, [command, 'serve', ...args], { env, cwd: folder });
      const closed = once(child, 'close');
      let said = '';
      child.stderr.on('data', (text) => (said += text));
      const stop = () => (child.kill(), closed);
      endings.push(stop);
      for await (const url of createInterface(child.stdout)) return { url, stop };
      await closed;
      throw new Error(said);
    },
  };
}
