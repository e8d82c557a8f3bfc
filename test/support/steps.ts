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

/** The tests of these folders run inside a browser. The rest run in Node, and a `.page.test.ts` drives Chromium from there. */
const runsInBrowser = (file) =>
  /^test\/(styles|language|context|content|controllers|payloads|renderers|elements|views)\//.test(file) &&
  !file.endsWith('.page.test.ts');

function runInNode(files) {
  step('Tests in Node', () => {
    if (files.some((file) => /\.page\.test\.ts$|^test\/package\//.test(file))) provideEngine('chromium');
    return countTests((summary) =>
      succeeds([
        ...[process.execPath, '--import', 'tsx', '--test', '--test-timeout=1200000'],
        ...['--test-reporter=spec', '--test-reporter-destination=stdout'],
        ...['--test-reporter=tap', `--test-reporter-destination=${summary}`],
        ...files,
      ]),
    );
  });
}

function runInBrowser(engine, files) {
  step(`Tests in ${engine}`, () => {
    provideEngine(engine);
    const command = [process.execPath, 'node_modules/@web/test-runner/dist/bin.js', ...files];
    return countTests((summary) =>
      succeeds(engine === 'chromium' ? command : withoutNetwork(command), { ENGINE: engine, SUMMARY_FILE: summary }),
    );
  });
}

export function runTests(files, engines) {
  const inNode = files.filter((file) => !runsInBrowser(file));
  // Packing rebuilds dist/, which other tests load meanwhile.
  const packs = (file) => file.startsWith('test/package/');
  for (const group of [inNode.filter((file) => !packs(file)), inNode.filter(packs)]) if (group.length) runInNode(group);
  if (files.some(runsInBrowser)) for (const engine of engines) runInBrowser(engine, files.filter(runsInBrowser));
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
