import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { toMarkdown } from '../../components/html/index.js';
import { Transcript } from '../../components/headless.js';
import { testSummaryIn } from '../../components/actions/test-summary.js';
import { fileLinesIn } from '../../components/text/file-lines.js';
import { ran } from '../support/runs.js';

/** What the real runners printed, without the frames of their own code. */
const OUTPUT = JSON.parse(readFileSync('test/actions/runner-output.json', 'utf8'));
const REFUND = 'refund keeps the old total';
const PYTEST = { passed: 1, failed: 1, errors: 1, skipped: 1 };
const PYTEST_FAILURE = 'test_cart.py::TestCart::test_refund - assert 1 == 2';

const EXPECTED = {
  'node-spec': { passed: 2, failed: 2, skipped: 1, firstFailure: REFUND },
  'node-tap': { passed: 2, failed: 2, skipped: 1, firstFailure: REFUND },
  'node-pass-colour': { passed: 1 },
  jest: { passed: 3, failed: 2, skipped: 1, firstFailure: `cart › ${REFUND}` },
  'jest-pass-colour': { passed: 1 },
  'jest-error': { failedFiles: 1, firstFailure: './broken.test.js' },
  'jest-none': {},
  vitest: { passed: 3, failed: 2, skipped: 1, firstFailure: `cart > ${REFUND}` },
  'vitest-colour': { passed: 1, failedFiles: 1, firstFailure: 'broken.test.mjs' },
  'vitest-error': { failedFiles: 1, firstFailure: 'broken.test.mjs' },
  pytest: { ...PYTEST, firstFailure: PYTEST_FAILURE },
  'pytest-v-colour': { ...PYTEST, firstFailure: PYTEST_FAILURE },
  'pytest-q': PYTEST,
  'pytest-pass': { passed: 1 },
  'pytest-error': { errors: 1, firstFailure: 'test_broken.py' },
  'pytest-none': {},
  go: { passedPackages: 1, failedPackages: 1, firstFailure: 'TestRefund' },
  'go-v': { passed: 2, failed: 1, skipped: 1, firstFailure: 'TestRefund' },
  'go-here': { failedPackages: 1, firstFailure: 'TestRefund' },
  'go-pass': { passedPackages: 1 },
  'go-build': { failedPackages: 1 },
  'cargo-all': { passed: 2, failed: 1, skipped: 1, firstFailure: 'refund' },
  'cargo-q': { passed: 2, failed: 1, skipped: 1, firstFailure: 'refund' },
  'cargo-pass': { passed: 1 },
};

const read = (output, command = 'make test') =>
  Object.fromEntries(Object.entries(testSummaryIn(output, command) ?? {}).filter(([, value]) => value));

for (const [name, expected] of Object.entries(EXPECTED))
  it(`reads ${name}, but only at the end of a run's own output`, () => {
    const output = OUTPUT[name];
    assert.deepEqual(read(output), expected);
    assert.deepEqual(read(output.replaceAll('\n', '\r\n')), expected);
    assert.deepEqual(read(`${output}\nnpm error code 1\n\nCommand exited with code 1`), expected);
    assert.deepEqual(read(`${output}\nDeployed to staging`), {});
    assert.deepEqual(read(output, 'cd logs && cat test.log | tail -n 500'), {});
  });

it('gives no part as the total', () => {
  assert.deepEqual(read(OUTPUT.jest + OUTPUT['jest-pass-colour']), {});
  assert.deepEqual(read(OUTPUT['cargo-pass'].split('\n').slice(-4).join('\n'), 'cargo test | tail -3'), {});
  assert.deepEqual(read('I saw 3 passed in 0.2s'), {});
});

it('exports the counts and the first failure, and leaves the status', () => {
  const run = new Transcript();
  ran(run, 'a', 'Bash', { command: 'npm test | tail -99' }, { content: OUTPUT['node-spec'] });
  assert.match(toMarkdown(run), /2 passed.*2 failed/);
  assert.equal(run.calls.get('a').status, 'done');
});

it('finds places in files, and no addresses or times', () => {
  const found = (text) => fileLinesIn(text).map(({ path, line }) => `${path} ${line}`);
  for (const [text, place] of Object.entries({
    '    at total (/my shop/(app)/cart.js:3:9)': '/my shop/(app)/cart.js 3',
    '    at file:///my%20shop/cart.mjs:3:9': '/my shop/cart.mjs 3',
    '  File "/shop/cart.py", line 12, in total': '/shop/cart.py 12',
    '    cart_test.go:4: got 1': 'cart_test.go 4',
    'panicked at tests/cart.rs:1:21:': 'tests/cart.rs 1',
    'app/[id]/x.ts(3,4): error TS2322': 'app/[id]/x.ts 3',
    'C:\\shop\\cart.cs:7': 'C:\\shop\\cart.cs 7',
  }))
    assert.deepEqual(found(text), [place]);
  const others =
    'http://localhost:3000/app.js:1:2 https://a.rs:443 example.com:8080 12:30:45 10.0.0.1:22 node:fs:3:1 f.js(3)';
  assert.deepEqual(found(others), []);
});
