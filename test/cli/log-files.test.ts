import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { subagentFilesOf } from '../../components/cli/log-files.js';
import '../../components/formats/all.js';
import { firstPromptIn, identifyLog } from '../../components/formats/log-identity.js';
import { recording } from '../support/model.js';

const RECORDED = [
  ['fix-cart.saved.jsonl', 'claude-code', 2],
  ['opencode/fix-cart.export.json', 'opencode', 1],
  ['gemini/fix-cart.saved.jsonl', 'gemini', 1],
];

/** The subagent files of the first of these files. */
async function foundAmong(files) {
  const root = mkdtempSync(join(tmpdir(), 'logs-'));
  try {
    for (const [name, record] of Object.entries(files)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), `\uFEFF${JSON.stringify(record, null, name.endsWith('.json') ? 2 : 0)}\r\n`);
    }
    return (await subagentFilesOf(join(root, Object.keys(files)[0]))).map((path) => relative(root, path));
  } finally {
    rmSync(root, { recursive: true });
  }
}

describe('a log’s subagent files', () => {
  for (const [file, format, count] of RECORDED) {
    it(`are found for ${file}, whose start tells its format, date and prompt`, async () => {
      const path = fileURLToPath(new URL(`../../demo/recordings/${file}`, import.meta.url));
      assert.equal((await subagentFilesOf(path)).length, count);
      const head = recording(file).slice(0, 6000);
      const identity = identifyLog(head);
      assert.deepEqual([identity.format, identity.isSubagent], [format, false]);
      assert.equal(new Date(identity.startedAt).getUTCFullYear(), 2026);
      assert.match(firstPromptIn(head), /^The cart total ignores quantity/);
    });
  }

  it('are Claude Code’s of the same session, even after a long first line', async () => {
    const record = (sessionId, agentId) => ({ message: 'x'.repeat(70_000), sessionId, agentId });
    const files = { 's.jsonl': record('s'), 'agent-a.jsonl': record('s', 'a'), 'agent-b.jsonl': record('t', 'b') };
    assert.deepEqual(await foundAmong(files), ['agent-a.jsonl']);
  });

  it('are Codex’s children and grandchildren, also of later days, and no fork', async () => {
    const meta = (id, more) => ({ type: 'session_meta', payload: { id, ...more } });
    const found = await foundAmong({
      '2026/12/31/rollout-s.jsonl': meta('s'),
      '2026/12/31/rollout-a.jsonl': meta('a', { parent_thread_id: 's' }),
      '2027/01/01/rollout-b.jsonl': meta('b', { source: { subagent: { thread_spawn: { parent_thread_id: 'a' } } } }),
      '2026/12/31/rollout-c.jsonl': meta('c', { forked_from_id: 's' }),
      '2026/12/31/rollout-d.jsonl': meta('d', { parent_thread_id: 'c' }),
    });
    assert.deepEqual(found, ['2026/12/31/rollout-a.jsonl', '2027/01/01/rollout-b.jsonl']);
  });

  it('are the exports of opencode’s child sessions', async () => {
    const session = (id, parentID) => ({ info: { id, parentID }, messages: [] });
    const files = {
      's.json': session('s'),
      'a.json': session('a', 's'),
      's/b.json': session('b', 't'),
      'package.json': {},
    };
    assert.deepEqual(await foundAmong(files), ['a.json']);
  });

  it('are those that Gemini CLI files under the session, or that it names', async () => {
    const chat = (sessionId, kind = 'subagent', messages) => ({ sessionId, projectHash: 'p', kind, messages });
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
});
