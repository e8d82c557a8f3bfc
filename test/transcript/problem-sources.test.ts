import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { toHTML } from '../../components/html/index.js';
import { toMarkdown, Transcript } from '../../components/headless.js';
import { countSkippedLines } from '../../components/model/problems.js';
import { prompt } from '../support/events.js';

const GOOD = `${JSON.stringify(prompt('Hello'))}\n`;
const BAD = `${GOOD}oops\n`;
const TOKEN = `ghp_${'aB3dE6gH9'.repeat(4)}`;

async function runOf(sources: Record<string, string>, run = new Transcript()): Promise<Transcript> {
  for (const [name, text] of Object.entries(sources)) await run.read(text, { name });
  return run;
}

async function reopened(run: Transcript): Promise<Transcript> {
  const copy = new Transcript();
  await copy.read(JSON.stringify(run));
  return copy;
}

const placesIn = ({ problems }: Transcript): string[] => problems.map(({ source, line }) => `${source}:${line}`);
const responseFrom = (url: string): Response => Object.defineProperty(new Response(BAD), 'url', { value: url });

describe('a problem’s source', () => {
  it('is a file’s name, or an address without its query and credentials', async () => {
    for (const [source, name] of [
      [new File([BAD], 'run.jsonl'), 'run.jsonl'],
      [responseFrom('https://ada:p@ss@example.com:8080/runs/1?key=a@b/c#d'), 'https://example.com:8080/runs/1'],
      [responseFrom('data:,a://b'), undefined],
      [new Response(BAD), undefined],
      [new Blob([BAD]), undefined],
      [BAD, undefined],
    ] as const) {
      const run = new Transcript();
      await run.read(source);
      assert.deepEqual(placesIn(run), [`${name}:2`]);
    }
  });

  it('is right for what a reader reports, while several are read at once', async () => {
    async function* slowly(): AsyncGenerator<string> {
      for (const text of [GOOD, '{"type":"session_meta","payload":{}}\n', 'oops\n']) yield await Promise.resolve(text);
    }
    const run = new Transcript();
    await Promise.all(['a', 'b'].map((name) => run.read(slowly(), { name })));
    run.report('By the app');
    assert.deepEqual(placesIn(run).sort(), ['a:3', 'a:undefined', 'b:3', 'b:undefined', 'undefined:undefined']);
  });

  it('makes the same line of two sources count twice, and a replay once, also after saving', async () => {
    for (const count of [1, 600, 1600]) {
      const text = GOOD + 'oops\n'.repeat(count);
      const run = await runOf({ a: text, b: text });
      assert.equal(countSkippedLines(run.problems), count * 2);
      const problems = structuredClone(run.problems);
      for (const each of [run, await reopened(run)])
        assert.deepEqual((await runOf({ b: text, a: text }, each)).problems, problems);
      assert.equal(countSkippedLines((await runOf({ c: text }, await reopened(run))).problems), count * 3);
    }
  });

  it('keeps a line that was cut off until the same source gives it whole', async () => {
    const run = await runOf({ a: GOOD + GOOD.slice(0, 9), b: GOOD + GOOD });
    assert.deepEqual(placesIn(run), ['a:2']);
    assert.deepEqual(placesIn(await runOf({ a: GOOD + GOOD }, run)), []);
  });
});

describe('an export', () => {
  const exportsOf = async (run: Transcript): Promise<string[]> =>
    [run, await reopened(run)].flatMap((each) => [toHTML(each), toMarkdown(each).replaceAll('\\', '')]);

  it('names no source if there is one', async () => {
    for (const text of await exportsOf(await runOf({ 'run.jsonl': BAD }))) {
      assert.match(text, /Line 2/);
      assert.doesNotMatch(text, /run\.jsonl/);
    }
  });

  it('names the bad one of several, without its folder or a secret', async () => {
    for (const name of [`/home/ada/${TOKEN}.log`, `C:\\ada\\${TOKEN}.log`, `https://ada.example/${TOKEN}.log?u=/ada`])
      for (const text of await exportsOf(await runOf({ good: GOOD, [name]: BAD }))) {
        assert.match(text, /\(\[redacted-github-token-1\]\.log\) Line 2/);
        assert.doesNotMatch(text, /ada|ghp_/);
      }
  });

  it('counts the lines of files that differ only in their folders', async () => {
    for (const text of await exportsOf(await runOf({ 'a/run.log': BAD, 'b/run.log': BAD })))
      assert.match(text, /2 lines[^]*\(run\.log\) Line 2[^]*\(run\.log #2\) Line 2/);
  });
});
