import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { provideEngine, withoutNetwork } from './engines.js';

const outcomes = [];

const succeeds = ([program, ...args], env) =>
  spawnSync(program, args, { stdio: 'inherit', env: { ...process.env, ...env } }).status === 0;

/** Runs `work`, which returns its counts. If it cannot run, that is one failure. */
function step(title, work) {
  console.log(`\n== ${title}`);
  const start = Date.now();
  let counts = { passed: 0, failed: 1 };
  try {
    counts = work();
  } catch (error) {
    console.error(error.message);
  }
  outcomes.push({ title, ...counts, seconds: Math.round((Date.now() - start) / 1000) });
}

/** Calls `run` with a file for its TAP summary. A run that died, or ran nothing, has failed whatever it wrote. */
function countTests(run) {
  const folder = mkdtempSync(join(tmpdir(), 'tool-blocks-counts-'));
  const file = join(folder, 'summary');
  const succeeded = run(file);
  const summary = existsSync(file) ? readFileSync(file, 'utf8') : '';
  rmSync(folder, { recursive: true });
  const total = (name) => Number([...summary.matchAll(new RegExp(`^# ${name} (\\d+)$`, 'gm'))].at(-1)?.[1] ?? 0);
  const passed = total('pass');
  return { passed, failed: Math.max(total('fail') + total('cancelled'), succeeded && passed ? 0 : 1) };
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
  step(title, () => (succeeds(command) ? { passed: 1, failed: 0 } : { passed: 0, failed: 1 }));

/** A command that writes its own counts to the file named by SUMMARY_FILE. */
export const tests = (title, ...command) =>
  step(title, () => countTests((summary) => succeeds(command, { SUMMARY_FILE: summary })));

function runInNode(folder, files) {
  step(`Tests in ${folder}`, () => {
    if (folder === 'test/pages' || folder === 'test/package') provideEngine('chromium');
    return countTests((summary) =>
      succeeds([
        ...[process.execPath, '--import', 'tsx', '--test', '--test-timeout=400000'],
        ...['--test-reporter=spec', '--test-reporter-destination=stdout'],
        ...['--test-reporter=tap', `--test-reporter-destination=${summary}`],
        ...files,
      ]),
    );
  });
}

function runInBrowser(engine, files) {
  step(`Tests in test/elements, on ${engine}`, () => {
    provideEngine(engine);
    const command = [process.execPath, 'node_modules/@web/test-runner/dist/bin.js', ...files];
    return countTests((summary) =>
      succeeds(engine === 'chromium' ? command : withoutNetwork(command), { ENGINE: engine, SUMMARY_FILE: summary }),
    );
  });
}

/** Runs each folder's files: the element tests in each of `engines`, and the rest in Node. */
export function runTests(files, engines) {
  const folderOf = (file) => file.split('/').slice(0, 2).join('/');
  for (const folder of new Set(files.map(folderOf))) {
    const own = files.filter((file) => folderOf(file) === folder);
    if (folder !== 'test/elements') runInNode(folder, own);
    else for (const engine of engines) runInBrowser(engine, own);
  }
}

/** Prints the counts of every step, then their sum (to SUMMARY_FILE, as part of a larger run), and sets the exit code. */
export function finish() {
  console.log();
  for (const { title, passed, failed, seconds } of outcomes) {
    console.log(`${failed ? 'FAIL' : 'ok  '} ${title}: ${passed} of ${passed + failed} (${seconds} s)`);
  }
  const sum = (name) => outcomes.reduce((total, outcome) => total + outcome[name], 0);
  const { SUMMARY_FILE } = process.env;
  if (SUMMARY_FILE) writeFileSync(SUMMARY_FILE, `# pass ${sum('passed')}\n# fail ${sum('failed')}\n`);
  else console.log(`\n${sum('passed')} passed, ${sum('failed')} failed`);
  process.exitCode = sum('failed') || !sum('passed') ? 1 : 0;
}
