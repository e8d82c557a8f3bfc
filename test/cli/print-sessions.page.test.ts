import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Home, jsonLines, said } from '../support/agent-home.js';

const main = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const inHome = ({ path }) => ({ cwd: path, env: { HOME: path, PATH: process.env.PATH, TZ: 'UTC' }, encoding: 'utf8' });
const command = (home, ...args) => spawnSync(process.execPath, [main, ...args], inHome(home));

/** Made up, and put together here so that no scanner takes this file for a leak. */
const TOKEN = ['ghp', 'R8xK2mQ9vL4tZ7nB3cW6yH1jF5dS0aPeUgTi'].join('_');

describe('list and search', () => {
  it('write JSON, with secrets masked unless that is turned off', (test) => {
    const home = new Home(test);
    const path = home.write('.claude/projects/shop/one.jsonl', jsonLines(said('user', `Ship ${TOKEN}`)));
    const json = (...args) => JSON.parse(command(home, ...args, '--json').stdout);
    const [{ id, title, ...rest }] = json('list');
    assert.match(title, /^Ship \[redacted-[\w-]+\]$/);
    assert.deepEqual(rest, { agent: 'claude-code', cwd: '/work/shop', updatedAt: '2026-01-01T00:01:00.000Z', path });
    const [found] = json('search', TOKEN.slice(0, 12), '.');
    assert.deepEqual([found.id, found.matches[0].snippet], [id, title]);
    assert.equal(json('search', 'ship', '--no-redact')[0].matches[0].snippet, `Ship ${TOKEN}`);
    assert.deepEqual(json('search', 'wombat'), []);
  });

  it('print for a person, with no control characters, and name a damaged file', (test) => {
    const home = new Home(test);
    home.write('logs/a\x1b.jsonl', jsonLines(said('user', 'Ring\x07 \x9dthe bell')));
    const damaged = home.write('logs/b.jsonl', 'noise\n');
    const { status, stdout, stderr } = command(home, 'search', 'bell', 'logs');
    const lines = [
      'Ring� �the bell',
      '2026-01-01 00:01 · Claude Code · /work/shop',
      '~/logs/a�.jsonl',
      '> Ring� �the bell\n',
    ];
    assert.deepEqual([status, stdout], [0, lines.join('\n  ')]);
    assert.equal(stderr, `tool-blocks: ${damaged}: It is damaged, or is no log.\n`);
  });

  it('say where they looked, and refuse a missing folder or text', (test) => {
    const home = new Home(test);
    assert.match(command(home, 'list').stderr, /No session was found[^]*~\/\.codex\/sessions \(not there\)/);
    assert.match(command(home, 'list', 'nowhere').stderr, /nowhere: no such file/);
    assert.equal(command(home, 'search').status, 1);
  });

  it('end quietly when the pipe is closed', (test) => {
    const home = new Home(test);
    for (let n = 0; n < 400; n++) home.write(`${n}.jsonl`, jsonLines(said('user', 'word '.repeat(50))));
    const script = 'set -o pipefail; "$0" "$1" list . | head -n 1';
    const { status, stdout, stderr } = spawnSync('bash', ['-c', script, process.execPath, main], inHome(home));
    assert.deepEqual([status, stdout.slice(0, 4), stderr], [0, 'word', '']);
  });

  it('leave a log named list to be exported', (test) => {
    const home = new Home(test);
    home.write('list', jsonLines(said('user', 'Hello')));
    assert.match(command(home, './list', '--to', 'markdown').stdout, /Hello/);
  });
});
