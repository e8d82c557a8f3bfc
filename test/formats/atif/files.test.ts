import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, describe, it } from 'node:test';
import { Disk } from '../../../components/cli/disk.js';
import '../../../components/formats/atif/index.js';
import { allSessions, sessionsAt } from '../../../components/sessions/find.js';
import { openSessions } from '../../../components/sessions/read.js';
import { PickedFolder } from '../../../components/viewer/picked-files.js';
import { outline } from '../../support/model.js';
import { delegates, says, trajectory, user } from './trajectories.js';

const home = mkdtempSync(join(tmpdir(), 'tool-blocks-atif-'));
after(() => rmSync(home, { recursive: true }));

function written(files: Record<string, object>): string {
  const root = mkdtempSync(join(home, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), JSON.stringify(content, null, 2));
  }
  return root;
}

async function opened(path: string) {
  const disk = new Disk([path]);
  return (await openSessions(disk, await sessionsAt(disk, disk.logs))).transcript;
}

const child = trajectory([says('Found')], { session_id: 'child' });
const naming = (path, more = {}) =>
  trajectory([user('Go'), delegates('a', { trajectory_path: path, session_id: 'child' })], more);

describe('the files that a trajectory names', () => {
  for (const [path, name] of [
    ['subagents/a.json', 'subagents/a.json'],
    ['/logs/agent/a.json', 'a.json'],
    ['a.json', 'renamed.json'],
  ])
    it(`finds ${path} as ${name}, on the disk and among picked files`, async () => {
      const files = {
        'one.trajectory.json': naming(path, { continued_trajectory_ref: 'trajectory.cont-1.json' }),
        'one.trajectory.cont-1.json': trajectory([says('Done')]),
        [name]: child,
      };
      const folder = new PickedFolder(
        Object.entries(files).map(([each, file]) => ({ path: each, file: new File([JSON.stringify(file)], '') })),
      );
      const { sessions } = await allSessions(folder);
      assert.equal(sessions.length, 1);
      const picked = (await openSessions(folder, sessions)).transcript;
      for (const transcript of [picked, await opened(join(written(files), 'one.trajectory.json'))]) {
        assert.deepEqual(outline(transcript), ['user: Go', 'delegate done', ['assistant: Found'], 'assistant: Done']);
        assert.deepEqual(transcript.problems, []);
      }
    });

  it('says which are missing', async () => {
    const root = written({ 'main.json': naming('a.json', { continued_trajectory_ref: 'next.json' }) });
    const transcript = await opened(join(root, 'main.json'));
    assert.deepEqual(outline(transcript).slice(2), [
      ['(info) The log of this subagent is missing, so its work is not shown.'],
      '(info) The run goes on in next.json, which is missing.',
    ]);
    assert.match(transcript.problems[0].message, /2 files .*\(a\.json, next\.json\)/);
  });

  it('reads none outside its folder', async () => {
    const root = written({ 'outside.json': child, 'run/main.json': {} });
    symlinkSync(root, join(root, 'run/up'));
    symlinkSync(join(root, 'outside.json'), join(root, 'run/link.json'));
    for (const path of [
      '../outside.json',
      '..\\outside.json',
      join(root, 'outside.json'),
      'up/outside.json',
      'link.json',
    ]) {
      writeFileSync(join(root, 'run/main.json'), JSON.stringify(naming(path)));
      const disk = new Disk([join(root, 'run/main.json')]);
      const [{ subagents, missing }] = await sessionsAt(disk, disk.logs);
      assert.deepEqual([subagents, missing], [[], [path]]);
    }
  });

  it('shows two that name each other once each', async () => {
    const part = (text, next) => trajectory([says(text)], { continued_trajectory_ref: next });
    const root = written({ 'a.json': part('A', 'b.json'), 'b.json': part('B', 'a.json') });
    assert.deepEqual(outline(await opened(join(root, 'a.json'))).slice(0, 2), ['assistant: A', 'assistant: B']);
  });
});
