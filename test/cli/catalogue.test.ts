import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { Catalogue } from '../../components/cli/catalogue.js';
import { all, changesOf, Home, jsonLines, recorded, said } from '../support/agent-home.js';
import { zstdFrame } from '../support/zstd.js';

const PROMPT = 'The cart total ignores quantity. Fix it and check the rest of the shop.';
const ROLLOUT = '.codex/sessions/2026/12/27/rollout-a.jsonl';
const LOG = '.claude/projects/shop/one.jsonl';

const catalogueOf = (home, env = {}) => new Catalogue({ home: home.path, env });
const answer = (text) => said('assistant', [{ type: 'text', text }]);

function everyAgent(test) {
  const home = new Home(test);
  home.write(LOG, recorded('fix-cart.saved.jsonl'));
  home.copy('fix-cart.saved', '.claude/projects/shop/one');
  home.write(ROLLOUT, recorded('codex-script/fix-cart.rollout.jsonl'));
  home.copy('codex-script/fix-cart.rollout/subagents', '.codex/archived_sessions');
  home.write('.gemini/tmp/shop/chats/session-a.jsonl', recorded('gemini/fix-cart.saved.jsonl'));
  home.copy('gemini/fix-cart.saved/subagents', '.gemini/tmp/shop/chats/025688e1-ff27-43e2-aa39-8a65e4dbe9b4');
  home.write('.gemini/tmp/shop/.project_root', '/home/dev/shop');
  home.write('.gemini/tmp/shop/logs.json', '[]');
  home.write('.pi/agent/sessions/shop/a.jsonl', recorded('pi/fix-cart.saved.jsonl'));
  home.write('.copilot/session-state/a/events.jsonl', recorded('copilot/fix-cart.events.jsonl'));
  return home;
}

describe('listing sessions', () => {
  it("finds each agent's, newest first, with its subagents' files under it", async (test) => {
    const catalogue = catalogueOf(everyAgent(test));
    const rows = [];
    for await (const { id, agent, title, cwd } of catalogue.list())
      rows.push([agent, (await catalogue.filesOf(id)).length, title, cwd]);
    const counts = { copilot: 1, pi: 1, gemini: 2, codex: 2, 'claude-code': 3 };
    assert.deepEqual(
      rows,
      Object.entries(counts).map((row) => [...row, PROMPT, '/home/dev/shop']),
    );
    assert.deepEqual([catalogue.problems, await catalogue.filesOf(LOG)], [[], []]);
  });

  it("honours each agent's variable, and takes any folder", async (test) => {
    const { path } = everyAgent(test);
    const env = {
      CLAUDE_CONFIG_DIR: `${path}/.claude`,
      CODEX_HOME: `${path}/.codex`,
      GEMINI_CLI_HOME: path,
      PI_CODING_AGENT_DIR: `${path}/.pi/agent`,
      COPILOT_HOME: `${path}/.copilot`,
    };
    assert.equal((await all(catalogueOf(new Home(test), env).list())).length, 5);
    assert.equal((await all(new Catalogue({ folders: [path, `${path}/.pi`] }).list())).length, 5);
  });

  it('takes titles from the end of a long log, and from the files beside it', async (test) => {
    const home = everyAgent(test);
    const title = { type: 'custom-title', customTitle: 'Mine', sessionId: 'one' };
    home.write(LOG, jsonLines(said('user', 'Hi'), answer('x'.repeat(2e6)), title));
    const { id } = JSON.parse(recorded('codex-script/fix-cart.rollout.jsonl').split('\n')[0]).payload;
    home.write('.codex/session_index.jsonl', jsonLines({ id, thread_name: 'Old' }, { id, thread_name: 'New' }));
    home.write('.copilot/session-state/a/workspace.yaml', "summary_count: 0\nsummary: 'Ada''s cart'\n");
    const titles = (await all(catalogueOf(home).list())).map(({ title }) => title);
    assert.deepEqual(titles, ['Mine', "Ada's cart", PROMPT, PROMPT, 'New']);
  });

  it('keeps a title that a growing log leaves behind, and finds one at the end of a compressed log', async (test) => {
    const home = new Home(test);
    const catalogue = catalogueOf(home);
    const titles = async () => (await all(catalogue.list())).map(({ title }) => title);
    const named = (customTitle) => ({ type: 'custom-title', customTitle, sessionId: 'one' });
    const long = () => answer('x'.repeat(1e5));
    const path = home.write(LOG, jsonLines(said('user', 'Hi'), named('First'), long(), named('Second')));
    assert.deepEqual(await titles(), ['Second']);
    appendFileSync(path, jsonLines(long()));
    assert.deepEqual(await titles(), ['Second']);
    appendFileSync(path, jsonLines(named('Third')));
    assert.deepEqual(await titles(), ['Third']);
    home.write(`${LOG}.gz`, gzipSync(readFileSync(path)));
    rmSync(path);
    assert.deepEqual([await titles(), catalogue.problems], [['Third'], []]);
  });

  it('lists and searches a long log in UTF-16', async (test) => {
    const home = new Home(test);
    const title = { type: 'custom-title', customTitle: 'Mine', sessionId: 'one' };
    const text = jsonLines(said('user', 'Hi'), answer('x'.repeat(1e5)), answer('A wombat'), title);
    const bytes = Buffer.from(`\ufeff${text}`, 'utf16le');
    for (const each of [bytes, Buffer.from(bytes).swap16()]) {
      home.write(LOG, each);
      const catalogue = catalogueOf(home);
      const found = await all(catalogue.search('wombat'));
      assert.deepEqual([found.map(({ title }) => title), catalogue.problems], [['Mine'], []]);
    }
  });

  it("keeps a rollout's id when it is compressed and archived", async (test) => {
    const home = new Home(test);
    const ids = async () => (await all(catalogueOf(home).list())).map(({ id }) => id);
    const plain = home.write(ROLLOUT, recorded('codex/fix-cart.rollout.jsonl'));
    const before = await ids();
    const packed = home.write(`${ROLLOUT}.zst`, zstdFrame(recorded('codex/fix-cart.rollout.jsonl')));
    assert.deepEqual([before.length, await ids()], [1, before]);
    rmSync(plain);
    mkdirSync(join(home.path, '.codex/archived_sessions'));
    renameSync(packed, join(home.path, '.codex/archived_sessions/rollout-a.jsonl.zst'));
    assert.deepEqual(await ids(), before);
    assert.equal((await all(catalogueOf(home).search('ignores QUANTITY'))).length, 1);
  });

  it('names damaged files, and is not held up by pipes, loops, long lines or half-written ones', async (test) => {
    const home = new Home(test);
    const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'A'.repeat(3e6) } };
    home.write(LOG, `${jsonLines(said('user', [{ type: 'text', text: 'Look' }, image]))}{"type":"assi`);
    home.write('.claude/projects/shop/empty.jsonl', '');
    const damaged = [
      home.write('.claude/projects/shop/noise.jsonl', Buffer.from([0, 1, 2, 255, 10, 7])),
      home.write(`${ROLLOUT}.zst`, 'not an archive'),
    ];
    execFileSync('mkfifo', [join(home.path, '.claude/projects/shop/pipe.jsonl')]);
    symlinkSync('..', join(home.path, '.claude/projects/shop/loop'));
    for (const find of [(each) => each.list(), (each) => each.search('look')]) {
      const catalogue = catalogueOf(home);
      assert.deepEqual(
        (await all(find(catalogue))).map(({ title }) => title),
        ['Look'],
      );
      assert.deepEqual(catalogue.problems.map(({ path }) => path).sort(), damaged);
    }
  });

  it('calls a session working while its turn is open and its log is fresh', async (test) => {
    const home = everyAgent(test);
    const working = async () => (await all(catalogueOf(home).list())).filter(({ isWorking }) => isWorking).length;
    const long = Array.from({ length: 9 }, () => [said('user', 'Go'), answer('x'.repeat(5e4))]).flat();
    home.write('.claude/projects/shop/long.jsonl', jsonLines(...long));
    const paths = (await all(catalogueOf(home).list())).map(({ path }) => path);
    for (const path of paths) utimesSync(path, new Date(), new Date());
    assert.equal(await working(), 0);
    for (const path of paths.slice(1)) {
      const lines = readFileSync(path, 'utf8').split('\n');
      home.write(path.slice(home.path.length), `${lines.slice(0, lines.length >> 1).join('\n')}\n`);
    }
    appendFileSync(paths[0], jsonLines(said('user', 'More')));
    assert.equal(await working(), 1);
    for (const path of paths) utimesSync(path, new Date(), new Date());
    assert.equal(await working(), 6);
  });
});

describe('searching sessions', () => {
  const snippetsIn = async (home, text) =>
    (await all(catalogueOf(home).search(text))).flatMap(({ matches }) => matches.map(({ snippet }) => snippet));

  it('finds what is shown, however the log spells it', async (test) => {
    const home = new Home(test);
    const result = { type: 'tool_result', tool_use_id: 't', content: 'un\x1b[1;31mbreak\x1b[0mable' };
    const log = jsonLines(
      said('user', 'Open "C:\\temp\\new" in the École, 你好 😀 zebra'),
      said('assistant', [{ type: 'tool_use', id: 't', name: 'Bash', input: { command: 'make\n  all' } }]),
      said('user', [result]),
      answer('It is **very** [well](https://example.com/a) done'),
    );
    const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
    const texts = ['"c:\\TEMP\\new"', 'éCOLE', '你好', '😀', 'Zebra', 'make all', 'unbreakable', 'is very well done'];
    for (const spelt of [log, log.replace(/[^\0-\x7f]|z/g, escape)]) {
      home.write(LOG, spelt);
      for (const text of texts) assert.equal((await snippetsIn(home, text)).length, 1, text);
      for (const text of ['sessionId', 'end_turn', 'tool_use', 'shell', 'command', '","'])
        assert.deepEqual(await snippetsIn(home, text), [], text);
    }
  });

  it("finds a word with Markdown's marks inside it, and names the call of a bare argument", async (test) => {
    const home = new Home(test);
    const call = said('assistant', [{ type: 'tool_use', id: 't', name: 'Grep', input: { pattern: 'heron' } }]);
    home.write(LOG, jsonLines(said('user', 'Go'), answer('Un**believ**able `wombat`s'), call));
    for (const text of ['unbelievable', 'wombats'])
      assert.deepEqual(await snippetsIn(home, text), ['Unbelievable wombats']);
    assert.deepEqual(await snippetsIn(home, 'heron'), ['Grep: heron']);
  });

  it('finds a word that came in pieces, or lies where two reads meet', async (test) => {
    const home = new Home(test);
    const chunk = (text) => ({
      jsonrpc: '2.0',
      method: 'session/update',
      params: { sessionId: 's', update: { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } } },
    });
    home.write('stream.jsonl', jsonLines(chunk('A plat'), chunk('ypus')));
    const start = jsonLines(said('user', '|')).indexOf('|');
    home.write('long.jsonl', jsonLines(said('user', `${'-'.repeat(2 ** 17 - 2 ** 12 - start - 4)}platypus`)));
    const found = await all(new Catalogue({ folders: [home.path] }).search('platypus'));
    assert.deepEqual(
      found.map(({ agent }) => agent),
      ['claude-code', 'acp'],
    );
  });

  it("finds a subagent's text under its session", async (test) => {
    const home = everyAgent(test);
    const more = { isSidechain: true, agentId: 'x' };
    home.write(
      '.claude/projects/shop/one/subagents/agent-x.jsonl',
      jsonLines(said('user', 'Go', more), { ...answer('A wombat'), ...more }),
    );
    const found = await all(catalogueOf(home).search('wombat'));
    assert.deepEqual(
      found.map(({ path, matches }) => [path, matches[0].snippet]),
      [[join(home.path, LOG), 'A wombat']],
    );
  });

  it('finds a call deep in a very long log', async (test) => {
    const home = new Home(test);
    const filler = Array.from({ length: 210 }, () => answer('-'.repeat(1e5)));
    const call = said('assistant', [{ type: 'tool_use', id: 'deep', name: 'Bash', input: { command: 'ls' } }]);
    const result = said('user', [{ type: 'tool_result', tool_use_id: 'deep', content: 'A wombat' }]);
    home.write(LOG, jsonLines(said('user', 'Go'), ...filler, call, ...filler.slice(0, 2), result, ...filler));
    const [{ matches }] = await all(catalogueOf(home).search('wombat'));
    assert.deepEqual(matches, [{ itemId: 'deep', snippet: 'A wombat' }]);
  });

  it('stops when it is aborted', async (test) => {
    const stop = new AbortController();
    let count = 0;
    for await (const { matches } of catalogueOf(everyAgent(test)).search('cart', stop.signal))
      stop.abort((count += Math.sign(matches.length)));
    assert.equal(count, 1);
  });
});

describe('watching sessions', () => {
  it('tells of one that comes in a new home, grows, gets a subagent and goes', async (test) => {
    const home = new Home(test);
    const catalogue = catalogueOf(home);
    const next = changesOf(catalogue, test);
    const path = home.write(LOG, jsonLines(said('user', 'Hi')));
    const { id } = await next(({ session }) => session?.title === 'Hi');
    appendFileSync(path, jsonLines({ type: 'ai-title', aiTitle: 'Named', sessionId: 'one' }));
    await next(({ session }) => session?.title === 'Named' && session.isWorking);
    home.write('.claude/projects/shop/one/subagents/agent-x.jsonl', jsonLines(said('user', 'Go', { agentId: 'x' })));
    await next((change) => change.id === id);
    assert.deepEqual(
      (await catalogue.filesOf(id)).map(({ name }) => name),
      ['one.jsonl', 'agent-x.jsonl'],
    );
    rmSync(join(home.path, '.claude'), { recursive: true });
    await next((change) => change.id === id && !change.session);
    home.write(LOG, jsonLines(said('user', 'Again')));
    await next((change) => change.id === id && change.session?.title === 'Again');
  });
});
