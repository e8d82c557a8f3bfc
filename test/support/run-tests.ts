// npm test -- [--engine chromium|firefox|webkit]... [FILE or FOLDER]...
import { relative } from 'node:path';
import { parseArgs } from 'node:util';
import { check, finish, runTests, testFilesIn } from './steps.js';

try {
  const { values, positionals } = parseArgs({
    options: { engine: { type: 'string', multiple: true, default: [process.env.ENGINE ?? 'chromium'] } },
    allowPositionals: true,
  });
  // The package tests install from the registry, so they run only in CI or when named.
  const files = positionals.length
    ? positionals.flatMap((path) => testFilesIn(relative('.', path).replaceAll('\\', '/')))
    : testFilesIn('test').filter((file) => !file.startsWith('test/package/'));
  // These load dist/.
  if (files.some((file) => /^test\/(cli|export|demo|docs|released)\/.*\.page\./.test(file)))
    check('The package builds', 'npm', 'run', '--silent', 'prepare');
  runTests(files, values.engine);
  finish();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
