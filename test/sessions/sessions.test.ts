/** Each layout is tried on the disk, as the command finds it, and as files that were picked on the log page. */
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { after, describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { Disk } from '../../components/cli/disk.js';
import '../../components/formats/all.js';
import { registerFormat } from '../../components/headless.js';
import { allSessions, sessionsAt } from '../../components/sessions/find.js';
import { openSessions } from '../../components/sessions/read.js';
import { PickedFolder } from '../../components/viewer/picked-files.js';
import { SAMPLES } from '../../components/viewer/samples.js';
import { recording } from '../support/model.js';

const home = mkdtempSync(join(tmpdir(), 'tool-blocks-sessions-'));
after(() => rmSync(home, { recursive: true }));

type Contents = Record<string, object | string>;

function bytesOf(name: string, content: object | string): Buffer {
  const indent = name.endsWith('.json') ? 2 : 0;
  const text = typeof content === 'string' ? content : `\uFEFF${JSON.stringify(content, null, indent)}\r\n`;
  return name.endsWith('.gz') ? gzipSync(text) : Buffer.from(text);
}

const picked = (files: Contents): PickedFolder =>
  new PickedFolder(Object.entries(files).map(([path, each]) => ({ path, file: new File([bytesOf(path, each)], '') })));

function written(files: Contents): string {
  const root = mkdtempSync(join(home, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), bytesOf(name, content));
  }
  return root;
}

/** The subagent files of the first of these files, which both ways must agree on. */
async function foundAmong(files: Contents): Promise<string[]> {
  const [first] = Object.keys(files);
  const root = written(files);
  const disk = new Disk([join(root, first)]);
  const [{ subagents }] = await sessionsAt(disk, disk.logs);
  const found = subagents.map((path) => relative(root, path));
  const { sessions } = await allSessions(picked(files));
  assert.deepEqual(sessions.find(({ log }) => log.path === first)?.subagents.toSorted(), found.toSorted());
  return found;
}

const claude = (sessionId?: string, agentId?: string, content = 'Go'): object => ({
  type: 'user',
  message: { role: 'user', content },
  sessionId,
  agentId,
});

describe('a capture of a stream', () => {
  it('is dated by the first time in it, and never by its file', async () => {
    const said = { type: 'user', session_id: 's', uuid: 'u', message: { role: 'user', content: 'Hello' } };
    const timed = { ...said, timestamp: '2025-03-04T05:06:07Z' };
    const { sessions } = await allSessions(picked({ 'bare.jsonl': said, 'timed.jsonl': timed }));
    assert.deepEqual(Object.fromEntries(sessions.map(({ log, startedAt }) => [log.path, startedAt])), {
      'bare.jsonl': undefined,
      'timed.jsonl': Date.parse(timed.timestamp),
    });
  });
});

describe('a log’s subagent files', () => {
  for (const { agent, paths } of Object.values(SAMPLES)) {
    it(`are found and read for ${agent}, whose log tells its date and prompt`, async () => {
      const files = Object.fromEntries(paths.map((path) => [path, recording(path)]));
      assert.deepEqual(await foundAmong(files), paths.slice(1));
      const { sessions } = await allSessions(picked(files));
      assert.equal(sessions.length, 1);
      assert.equal(sessions[0].startedAt, sessions[0].log.identity?.startedAt);
      assert.equal(new Date(sessions[0].date).getUTCFullYear(), 2026);
      assert.match(sessions[0].prompt ?? '', /^The cart total ignores quantity/);
      const { transcript } = await openSessions(picked(files), sessions);
      assert.deepEqual([transcript.problems, transcript.ended], [[], true]);
      const isNested = [...transcript.calls.values()].some(({ parentId }) => parentId);
      assert.equal(isNested, agent !== 'pi', 'pi alone has no subagents');
    });
  }

  it('are Claude Code’s of the same session, even after a long first line', async () => {
    const record = (sessionId, agentId?) => ({ message: 'x'.repeat(70_000), sessionId, agentId });
    const files = { 's.jsonl': record('s'), 'agent-a.jsonl': record('s', 'a'), 'agent-b.jsonl': record('t', 'b') };
    assert.deepEqual(await foundAmong(files), ['agent-a.jsonl']);
  });

  it('are those in the own folder of a resumed Claude Code log, and in that of the session before', async () => {
    const found = await foundAmong({
      't.jsonl': claude('s'),
      't/subagents/agent-a.jsonl': claude('t', 'a'),
      's/subagents/agent-b.jsonl': claude('s', 'b'),
      'u/subagents/agent-c.jsonl': claude('u', 'c'),
    });
    assert.deepEqual(found, ['t/subagents/agent-a.jsonl', 's/subagents/agent-b.jsonl']);
  });

  it('are those in its own folder when no file names a session', async () =>
    assert.deepEqual(await foundAmong({ 'a.jsonl': claude(), 'a/agent-x.jsonl': claude() }), ['a/agent-x.jsonl']));

  it('are taken once while a plain and a compressed form both exist', async () => {
    const [a, b] = [claude('s', 'a'), claude('s', 'b')];
    const files = { 's.jsonl.gz': claude('s'), 'agent-a.jsonl': a, 'agent-a.jsonl.gz': a, 'agent-b.jsonl.gz': b };
    assert.deepEqual(await foundAmong(files), ['agent-a.jsonl', 'agent-b.jsonl.gz']);
  });

  it('are not looked for in a folder that an id leads out to', async () => {
    const root = written({ 'in/s.jsonl': claude('../out'), 'out/agent-a.jsonl': claude('../out', 'a') });
    const disk = new Disk([join(root, 'in/s.jsonl')]);
    assert.deepEqual((await sessionsAt(disk, disk.logs))[0].subagents, []);
  });

  it('are Codex’s children and grandchildren, also of later days, and no fork', async () => {
    const meta = (id, more?) => ({ type: 'session_meta', payload: { id, ...more } });
    const found = await foundAmong({
      '2026/12/31/rollout-s.jsonl': meta('s'),
      '2026/12/31/rollout-a.jsonl': meta('a', { parent_thread_id: 's' }),
      '2027/01/01/rollout-b.jsonl': meta('b', { source: { subagent: { thread_spawn: { parent_thread_id: 'a' } } } }),
      '2026/12/31/rollout-c.jsonl': meta('c', { forked_from_id: 's' }),
      '2026/12/31/rollout-d.jsonl': meta('d', { parent_thread_id: 'c' }),
      '2026/12/31/rollout-e.jsonl': meta('e', { source: { subagent: 'review' } }),
    });
    assert.deepEqual(found, ['2026/12/31/rollout-a.jsonl', '2027/01/01/rollout-b.jsonl']);
  });

  it('are the exports of opencode’s child sessions', async () => {
    const session = (id, parentID?) => ({ info: { id, parentID }, messages: [] });
    const files = {
      's.json': session('s'),
      'a.json': session('a', 's'),
      's/b.json': session('b', 't'),
      'package.json': {},
    };
    assert.deepEqual(await foundAmong(files), ['a.json']);
  });

  it('are those that Gemini CLI files under the session, or that it names', async () => {
    const chat = (sessionId, kind = 'subagent', messages?) => ({ sessionId, projectHash: 'p', kind, messages });
    const found = await foundAmong({
      'session-1.json': chat('s', 'main', [{ toolCalls: [{ agentId: 'n' }] }]),
      'n.jsonl': chat('n'),
      'o.jsonl': chat('o'),
      's/a.jsonl': chat('a'),
      'a/b.jsonl': chat('b'),
      't/c.jsonl': chat('c'),
    });
    assert.deepEqual(found, ['n.jsonl', 's/a.jsonl', 'a/b.jsonl']);
  });

  it('cost only themselves when they cannot be read', async () => {
    const root = written({ 's.jsonl': claude('s'), 's/agent-a.jsonl/inside': '' });
    const disk = new Disk([join(root, 's.jsonl')]);
    const { transcript, isEmpty } = await openSessions(disk, await sessionsAt(disk, disk.logs));
    assert.equal(isEmpty, false);
    assert.deepEqual(
      transcript.problems.map(({ source, message }) => [source, message]),
      [[join(root, 's/agent-a.jsonl'), 'It could not be read: illegal operation on a directory']],
    );
  });
});

it('picked files of one name are each a session', async () => {
  const files = ['s', 't'].map((id) => ({ path: 'run.jsonl', file: new File([JSON.stringify(claude(id))], '') }));
  const { sessions } = await allSessions(new PickedFolder(files));
  assert.deepEqual(sessions.map(({ log }) => log.path).sort(), ['run (2).jsonl', 'run.jsonl']);
});

it('an app’s own format has sessions, subagents and ties as a built-in one has', async (test) => {
  test.after(
    registerFormat({
      name: 'jobs',
      marks: (event) => 'job' in event,
      reader: (writer) => ({ read: ({ job }) => (writer.addPrompt(`Do ${job}`), true) }),
      logs: {
        // It throws on the records of other formats.
        identify: ({ job, of }: Record<string, string>) => ({ sessionId: job.trim(), parentId: of, isSubagent: !!of }),
        nearby: (folder, log) => folder.files(`${log.folder}steps/`, /\.log$/),
        ties: { after: /./ },
      },
    }),
  );
  const files = {
    'a.log': { job: 'a' },
    'steps/b.log': { job: 'b', of: 'a' },
    'steps/c.log': { job: 'c', of: 'x' },
    'd.log': { job: 'd', after: 'a' },
    'e.jsonl': claude('e'),
  };
  assert.deepEqual(await foundAmong(files), ['steps/b.log']);
  const sessions = await sessionsAt(picked(files), ['a.log', 'd.log', 'e.jsonl']);
  assert.deepEqual(
    sessions.map(({ log }) => log.identity?.format),
    ['jobs', 'jobs', 'claude-code'],
  );
  assert.deepEqual((await openSessions(picked(files), sessions)).unrelated, ['e.jsonl']);
});
