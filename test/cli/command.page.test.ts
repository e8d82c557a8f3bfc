import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { call, prompt, say, think } from '../support/events.js';
import { awkward } from '../support/exports.js';
import { openPage, root } from '../support/page.js';

const folder = mkdtempSync(join(tmpdir(), 'tool-blocks-export-'));
after(() => rmSync(folder, { recursive: true }));
const out = join(folder, 'out.html');
const log = (name) => join(root, 'demo/recordings', name);
const command = (args, input = '') =>
  spawnSync(process.execPath, [join(root, 'dist/cli/main.js'), ...args], {
    input,
    encoding: 'utf8',
    cwd: folder,
    maxBuffer: 2 ** 26,
  });

const lines = (...events) => events.map((event) => `${JSON.stringify(event)}\n`).join('');

/** Made up, and put together here so that no scanner takes this file for a leak. */
const TOKEN = ['ghp', 'R8xK2mQ9vL4tZ7nB3cW6yH1jF5dS0aPeUgTi'].join('_');

describe('the command', () => {
  it('writes each form in the language that is asked for, and refuses one that it does not have', async () => {
    const run = (...args) => command([log('fix-cart.saved.jsonl'), ...args]);
    assert.match(run('--lang', 'zh', '--to', 'markdown').stdout, /^\*\*提示词\*\*[^]*<b>已读取<\/b>/);
    assert.match(run('--lang', 'zh', '--fragment').stdout, /^<tool-transcript [^>]*lang="zh">[^]*>已读取<\//);
    run('--lang', 'zh-CN', '-o', out);
    for (const javaScriptEnabled of [true, false]) {
      const { page } = await openPage(pathToFileURL(out).href, { javaScriptEnabled });
      await page.getByText('已编辑').first().waitFor();
      assert.deepEqual(
        [await page.locator('html').getAttribute('lang'), await page.locator('[lang=en]').count()],
        ['zh-CN', 0],
      );
    }
    const { status, stdout, stderr } = run('--lang', 'fr');
    assert.deepEqual([status, stdout, stderr], [1, '', 'tool-blocks: Unknown language "fr". Use en, zh.\n']);
  });

  it("gives a page the run's title, which is masked even where the run is not", () => {
    const input = lines(prompt(`Ship ${TOKEN} from /home/ada/shop`), say('Done'));
    for (const flags of [[], ['--no-redact']]) {
      const [, title] = /<title>(.*)<\/title>/.exec(command(['-', '--shorten-home', ...flags], input).stdout);
      assert.equal(title, 'Ship [redacted-github-token-1] from ~/shop');
    }
  });

  it('writes one file, with the subagents, that can be searched from disk', async () => {
    assert.equal(command([log('background.saved.jsonl'), '-o', out, '--theme', 'dark', '--fold', 'line']).stderr, '');
    const { page, errors } = await openPage(pathToFileURL(out).href);
    await page.getByRole('searchbox').fill('8 total');
    await page.locator('tool-terminal').getByText('8 total').waitFor();
    assert.deepEqual(errors, []);
  });

  for (const file of [
    'fix-cart.saved.jsonl',
    'codex-script/fix-cart.rollout.jsonl',
    'gemini/fix-cart.saved.jsonl',
    'opencode/fix-cart.export.json',
  ]) {
    it(`opens ${file} with its subagents' calls`, async () => {
      assert.equal(command([log(file), '-o', out, '--fold', 'full']).stderr, '');
      const { page, errors } = await openPage(pathToFileURL(out).href, { viewport: { width: 1280, height: 9000 } });
      await page.locator('transcript-feed tool-call subagent-activity tool-call').first().waitFor();
      assert.deepEqual(errors, []);
    });
  }

  it('masks what looks secret and says so, unless it is told not to', () => {
    const input = lines(prompt(`Use ${TOKEN} for ACME-1234`), call('a', 'Bash', { command: `gh --token ${TOKEN}` }));
    const plain = command(['-', '--no-redact'], input);
    assert.ok(plain.stdout.includes(TOKEN));
    assert.match(plain.stderr, /^tool-blocks: Nothing is masked, so the output holds 1 value that looks secret .*\n$/);
    for (const flags of [[], ['--fragment'], ['--to', 'markdown']]) {
      const byDefault = command(['-', ...flags], input);
      assert.ok(!byDefault.stdout.includes(TOKEN));
      assert.equal(byDefault.stderr, 'tool-blocks: Masked 1 value that looks secret (github-token).\n');
      assert.ok(command(['-', '--no-redact', ...flags], input).stdout.includes(TOKEN));
      const { stdout, stderr } = command(['-', '--redact', '--redact-pattern', 'ACME-\\d+', ...flags], input);
      assert.doesNotMatch(stdout + stderr + plain.stderr, new RegExp(`${TOKEN}|ACME-1234`));
      assert.match(stdout, /redacted-github-token/);
    }
  });

  it('counts no secret that the file does not show', () => {
    const input = lines(prompt('Hi'), think(`It is ${TOKEN}`), say('Done'));
    assert.equal(command(['-', '--to', 'markdown', '--omit-thinking'], input).stderr, '');
  });

  it('leaves things out without masking', () => {
    const input = lines(prompt(`See /home/ada/notes.txt with ${TOKEN}`), think('Private musing'), say('Done'));
    const { stdout } = command(['-', '--fragment', '--no-redact', '--shorten-home', '--omit-thinking'], input);
    assert.ok(stdout.includes(`See ~/notes.txt with ${TOKEN}`));
    assert.doesNotMatch(stdout, /musing/);
  });

  it('takes the other options of masking', () => {
    const input = lines(prompt('See /home/ada/notes.txt'), think('Private musing'), say('Done'));
    const { stdout } = command(['-', '--to', 'markdown', '--shorten-home', '--omit-thinking'], input);
    assert.doesNotMatch(stdout, /ada|musing/);
    assert.doesNotMatch(command([log('fix-cart.stream.jsonl'), '--fragment', '--omit-images']).stdout, /base64|iVBOR/);
  });

  it("prints no secret that is in a file's name or a broken line", () => {
    writeFileSync(
      join(folder, `${TOKEN}.jsonl`),
      `${lines(prompt('Hi'))}{"password": hunter2hunter2}\n${TOKEN}\n${lines(say('Bye'))}`,
    );
    const { stdout, stderr } = command([`${TOKEN}.jsonl`]);
    assert.match(stderr, /line 2: It is not valid JSON/);
    assert.match(stdout, /Line 2: It is not valid JSON/);
    assert.doesNotMatch(stdout + stderr + command([`${TOKEN}.missing`]).stderr, /hunter2|ghp_R8x/);
  });

  it('reads the format that is named, and no other', () => {
    const from = (format) => command([log('codex/fix-cart.exec.jsonl'), '--from', format, '--to', 'markdown']);
    assert.match(from('codex').stdout, /<summary><b>Ran<\/b>/);
    assert.equal(from('gemini').status, 1);
  });

  it('keeps closing tags as text, reads standard input and warns of a broken line', async () => {
    const { stderr, status } = command(
      ['-', '-o', out],
      `${awkward.map((event) => JSON.stringify(event)).join('\n')}\n{"cut`,
    );
    assert.deepEqual([status, stderr], [0, 'tool-blocks: standard input, line 7: It is cut off before its end.\n']);
    const { page, errors } = await openPage(pathToFileURL(out).href);
    await page.locator('transcript-message p').getByText('</script><!--<script>').waitFor();
    assert.deepEqual(errors, []);
  });

  it('gives a fragment, its help and its version', () => {
    assert.match(
      command([log('retry.stream.jsonl'), '--fragment']).stdout,
      /^<tool-transcript[^]*<\/tool-transcript>\n$/,
    );
    assert.match(command(['--help']).stdout, /secrets/);
    assert.match(command(['--version']).stdout, /^\d+\.\d+\.\d+\n$/);
  });

  it('refuses in one line, and overwrites nothing', () => {
    writeFileSync(join(folder, 'empty'), '');
    writeFileSync(join(folder, 'table'), 'a,b\n1,2\n');
    writeFileSync(out, 'Before');
    const causes = [
      [['missing'], /missing: no such file/],
      [['empty'], /is empty/],
      [['table'], /known format/],
      [['.'], /directory/],
      [[out], /both a log and the output/],
      [['empty', '--fold', 'x'], /fold level/],
      [['--loud'], /--loud/],
      [['empty', '--no-redact', '--redact-pattern', 'x'], /--no-redact .* --redact-pattern/],
      [['empty', '--from', 'x'], /Unknown format.*codex/],
      [['empty', '--to', 'pdf'], /html, markdown/],
      [['empty', '--to', 'markdown', '--fragment'], /--fragment is for HTML/],
      [['empty', '--redact-pattern', 'hush('], /^(?!.*hush).*not a regular expression/],
    ];
    for (const [args, cause] of causes) {
      const { status, stderr } = command([...args, '-o', out]);
      assert.deepEqual([status, stderr.trim().split('\n').length, readFileSync(out, 'utf8')], [1, 1, 'Before']);
      assert.match(stderr, cause);
    }
  });
});
