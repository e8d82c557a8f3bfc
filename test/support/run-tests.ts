// npm test -- [--engine chromium|firefox|webkit]... [FILE or FOLDER]...
import { relative } from 'node:path';
import { parseArgs } from 'node:util';
import { provideEngine } from './engines.js';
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
  if (files.some((file) => !file.startsWith('test/model/'))) values.engine.forEach(provideEngine);
  // Some pages load dist/, as does the command.
  if (files.some((file) => file.startsWith('test/pages/')))
    check('The package builds', 'npm', 'run', '--silent', 'prepare');
  runTests(files, values.engine);
  finish();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
