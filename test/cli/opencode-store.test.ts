import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { Catalogue } from '../../components/cli/catalogue.js';
import { Transcript } from '../../components/transcript/transcript.js';
import { all, changesOf, Home, recorded } from '../support/agent-home.js';

const sqlite = process.getBuiltinModule('node:sqlite');
const STORE = '.local/share/opencode/opencode.db';
const EXPORTS = ['fix-cart.export.json', 'fix-cart.export/subagents/ses_d49961cceffeln29EOdoLdHZNN.json'].map((name) =>
  JSON.parse(recorded(`opencode/${name}`)),
);

function writeStore(home) {
  const path = home.write(STORE, '');
  const database = new sqlite.DatabaseSync(path);
  database.exec(`PRAGMA journal_mode = WAL; BEGIN;
    CREATE TABLE session (id, parent_id, title, directory, time_created, time_updated);
    CREATE TABLE message (id, session_id, time_created, data);
    CREATE TABLE part (id, message_id, session_id, data);`);
  const insert = (table, ...row) => database.prepare(`INSERT INTO ${table} VALUES (${row.map(() => '?')})`).run(...row);
  for (const { info, messages } of EXPORTS) {
    insert('session', info.id, info.parentID ?? null, info.title, info.directory, info.time.created, info.time.updated);
    for (const message of messages) {
      const { id, sessionID, ...data } = message.info;
      insert('message', id, sessionID, data.time.created, JSON.stringify(data));
      for (const { id, messageID, sessionID, ...data } of message.parts)
        insert('part', id, messageID, sessionID, JSON.stringify(data));
    }
  }
  database.exec('COMMIT');
  database.close();
  return path;
}

/** Another process renames the sessions and keeps the store open, as opencode does. */
async function rename(test, path, title) {
  const script = `globalThis.store = new (require('node:sqlite').DatabaseSync)(process.argv[1]);
    store.prepare('UPDATE session SET title = ?').run(process.argv[2]); console.log(); process.stdin.resume();`;
  const writer = spawn(process.execPath, ['--eval', script, path, title]);
  test.after(() => writer.kill());
  await once(writer.stdout, 'data');
}

const contentsBeside = (path) =>
  readdirSync(dirname(path)).map((name) => [name, readFileSync(join(dirname(path), name))]);

function itemsOf(events) {
  const transcript = new Transcript();
  for (const event of events) transcript.push(event);
  return JSON.parse(JSON.stringify(transcript.items));
}

describe("opencode's store", () => {
  const needsSqlite = { skip: !sqlite && 'This Node has no node:sqlite.' };
  const titlesIn = async (home) =>
    (await all(new Catalogue({ home: home.path, env: {} }).list())).map(({ title }) => title);

  it('gives the same run as its export, and is left as it was', needsSqlite, async (test) => {
    const home = new Home(test);
    const path = writeStore(home);
    const before = contentsBeside(path);
    const catalogue = new Catalogue({ home: home.path, env: {} });
    const found = await all(catalogue.search('Ignores Quantity'));
    assert.deepEqual(
      found.map(({ agent, cwd }) => [agent, cwd]),
      [['opencode', '/home/dev/shop']],
    );
    assert.deepEqual(itemsOf(catalogue.eventsOf(found[0].id)), itemsOf(EXPORTS));
    assert.deepEqual(contentsBeside(path), before);
  });

  it('is followed while opencode writes, with no write to its -wal and -shm files', needsSqlite, async (test) => {
    const home = new Home(test);
    const path = writeStore(home);
    const renamed = changesOf(
      new Catalogue({ home: home.path, env: {} }),
      test,
    )(({ session }) => session?.title === 'New');
    await rename(test, path, 'New');
    const before = contentsBeside(path);
    await renamed;
    assert.deepEqual([await titlesIn(home), contentsBeside(path)], [['New'], before]);

    const backup = new Home(test);
    cpSync(home.path, backup.path, { recursive: true });
    rmSync(join(backup.path, `${STORE}-shm`));
    assert.deepEqual([await titlesIn(backup), contentsBeside(join(backup.path, STORE)).length], [['New'], 2]);
  });

  it('is named if it is damaged, and a Node that cannot read it says how to export', async (test) => {
    const home = new Home(test);
    const path = home.write(STORE, 'no database'.repeat(100));
    const catalogue = new Catalogue({ home: home.path, env: {} });
    assert.deepEqual(await all(catalogue.list()), []);
    if (sqlite) assert.equal(catalogue.problems[0].path, path);
    else assert.match(catalogue.places.find(({ agent }) => agent === 'opencode').note, /opencode export/);
  });
});
