import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundleTests } from './bundled-tests.js';
import { provideEngine, withoutNetwork } from './engines.js';

/** One more than there are cores, because a test that drives a page spends part of its time waiting. */
const FILES_AT_ONCE = Math.min(availableParallelism() + 1, 8);

/** So many failed tests are named again at the end. */
const MOST_NAMED = 10;

const outcomes = [];

/** With `output`, what the command prints is collected there, so that it does not mix with another's. */
async function succeeds([program, ...args], env = {}, output?) {
  const child = spawn(program, args, { stdio: output ? 'pipe' : 'inherit', env: { ...process.env, ...env } });
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => output.push(chunk));
  const [status] = await once(child, 'close');
  return status === 0;
}

/** Runs `work`, which returns its counts. If it cannot run, that is one failure. */
async function step(title, work, print = console.log) {
  print(`\n== ${title}\n`);
  const start = Date.now();
  let counts = { passed: 0, failed: 1 };
  try {
    counts = await work();
  } catch (error) {
    console.error(error.message);
  }
  outcomes.push({ title, ...counts, seconds: Math.round((Date.now() - start) / 1000) });
}

/** Each failed test of a TAP summary on one line, with the error from the block that Node writes under it. */
const failuresIn = (summary) =>
  [...summary.matchAll(/^ *not ok \d+ - (.+)(?:\n *---\n[^]*?^ *error: (?:\|-)?([^]*?)^ *code: )?/gm)].map(
    ([, name, error]) => (error ? `${name}: ${error}` : name).replaceAll(/\s+/g, ' ').slice(0, 500),
  );

/** Calls `run` with a file for its TAP summary. A run that died, or ran nothing, has failed whatever it wrote. */
async function countTests(run) {
  const folder = mkdtempSync(join(tmpdir(), 'tool-blocks-counts-'));
  const file = join(folder, 'summary');
  const succeeded = await run(file);
  const summary = existsSync(file) ? readFileSync(file, 'utf8') : '';
  rmSync(folder, { recursive: true });
  const total = (name) => Number([...summary.matchAll(new RegExp(`^# ${name} (\\d+)$`, 'gm'))].at(-1)?.[1] ?? 0);
  const passed = total('pass');
  const failed = Math.max(total('fail') + total('cancelled'), succeeded && passed ? 0 : 1);
  return { passed, failed, failures: failuresIn(summary) };
}

/** The test files at or under a path. */
export function testFilesIn(path) {
  if (path.endsWith('.test.ts')) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => (entry.isDirectory() ? entry.name !== 'node_modules' : entry.name.endsWith('.test.ts')))
    .flatMap((entry) => testFilesIn(`${path.replace(/\/$/, '')}/${entry.name}`));
}

/** A command that counts as one check. */
export const check = (title, ...command) =>
  step(title, async () => ((await succeeds(command)) ? { passed: 1, failed: 0 } : { passed: 0, failed: 1 }));

/** A command that writes its own counts to the file named by SUMMARY_FILE. */
export const tests = (title, ...command) =>
  step(title, () => countTests((summary) => succeeds(command, { SUMMARY_FILE: summary })));

/** The tests of these folders run inside a browser. The rest run in Node, and a `.page.test.ts` drives Chromium from there. */
const runsInBrowser = (file) =>
  /^test\/(styles|language|context|content|dom|controllers|templates|search|payloads|renderers|elements|views)\//.test(
    file,
  ) && !file.endsWith('.page.test.ts');

const isPageTest = (file) => file.endsWith('.page.test.ts');

/** Packing rebuilds dist/, which other tests load. */
const packs = (file) => file.startsWith('test/package/');

const runInNode = (title, files, env = {}) =>
  step(title, async () => {
    const bundles = await bundleTests(files);
    return countTests((summary) =>
      succeeds(
        [
          ...[process.execPath, '--enable-source-maps', '--test'],
          ...[`--test-concurrency=${FILES_AT_ONCE}`, '--test-timeout=1200000'],
          ...['--test-reporter=spec', '--test-reporter-destination=stdout'],
          ...['--test-reporter=tap', `--test-reporter-destination=${summary}`],
          ...bundles,
        ],
        env,
      ),
    );
  });

/** Builds once, for all the tests that load dist/. */
async function buildAndRunInNode(files) {
  const isBuilt = files.some((file) => isPageTest(file) || file.startsWith('test/cli/'));
  if (isBuilt) await check('The package builds', 'npm', 'run', '--silent', 'prepare');
  if (files.length) await runInNode('Tests in Node', files, isBuilt ? { DIST_IS_CURRENT: '1' } : {});
}

function runInBrowser(engine, files, output?) {
  const command = [process.execPath, 'node_modules/@web/test-runner/dist/bin.js', ...files];
  const run = (summary) => {
    provideEngine(engine);
    const env = { ENGINE: engine, SUMMARY_FILE: summary };
    return succeeds(engine === 'chromium' ? command : withoutNetwork(command), env, output);
  };
  return step(`Tests in ${engine}`, () => countTests(run), output && ((title) => output.push(Buffer.from(title))));
}

export async function runTests(files, engines) {
  const inNode = files.filter((file) => !runsInBrowser(file) && !packs(file));
  const inBrowser = files.filter(runsInBrowser);
  if (files.some((file) => isPageTest(file) || packs(file))) provideEngine('chromium');
  const chosen = inBrowser.length ? engines : [];
  // The tests inside Chromium mostly wait for frames, so the build and Node's tests run beside them.
  const output = inNode.length ? [] : undefined;
  await Promise.all([
    buildAndRunInNode(inNode),
    chosen.includes('chromium') && runInBrowser('chromium', inBrowser, output),
  ]);
  if (output) process.stdout.write(Buffer.concat(output));
  if (files.some(packs)) await runInNode('Tests of the package', files.filter(packs));
  for (const engine of chosen) if (engine !== 'chromium') await runInBrowser(engine, inBrowser);
}

/**
 * Prints the counts of every step, then the failed tests and the sum (to SUMMARY_FILE, as part of a larger run), and sets
 * the exit code. The failures stand last, because a CI service may keep only the end of the output.
 */
export function finish() {
  console.log();
  for (const { title, passed, failed, seconds } of outcomes) {
    console.log(`${failed ? 'FAIL' : 'ok  '} ${title}: ${passed} of ${passed + failed} (${seconds} s)`);
  }
  const sum = (name) => outcomes.reduce((total, outcome) => total + outcome[name], 0);
  const { SUMMARY_FILE } = process.env;
  const failures = outcomes
    .flatMap(({ title, failures = [] }) => failures.map((failure) => (SUMMARY_FILE ? `${title}: ${failure}` : failure)))
    .slice(0, MOST_NAMED)
    .map((failure, index) => `not ok ${index + 1} - ${failure}\n`)
    .join('');
  if (SUMMARY_FILE) writeFileSync(SUMMARY_FILE, `${failures}# pass ${sum('passed')}\n# fail ${sum('failed')}\n`);
  else console.log(`\n${failures}${sum('passed')} passed, ${sum('failed')} failed`);
  process.exitCode = sum('failed') || !sum('passed') ? 1 : 0;
}
