import { esbuildPlugin } from '@web/dev-server-esbuild';
import { defaultReporter } from '@web/test-runner';
import { register } from 'tsx/esm/api';

register();
const { countsReporter } = await import('./test/support/counts-reporter.ts');
const { engines, provideEngine } = await import('./test/support/engines.ts');

const { ENGINE = 'chromium', SUMMARY_FILE } = process.env;
const browserPath = provideEngine(ENGINE);

/** highlight.js ships its core as CommonJS only. */
const highlightCoreAsModule = {
  name: 'highlight-core-as-module',
  transform: ({ path, body }) =>
    path.endsWith('/highlight.js/lib/core.js')
      ? `const module = {};\n${body}\nexport default module.exports;`
      : undefined,
};

export default {
  nodeResolve: { exportConditions: ['browser', 'production'] },
  // Keys and focus reach only the page in front.
  concurrency: 1,
  browserStartTimeout: 120_000,
  testsStartTimeout: 60_000,
  testsFinishTimeout: 300_000,
  testFramework: { config: { timeout: 20_000 } },
  plugins: [esbuildPlugin({ ts: true, tsconfig: 'tsconfig.json' }), highlightCoreAsModule],
  reporters: [
    defaultReporter({ reportTestProgress: Boolean(process.stdout.isTTY) || !SUMMARY_FILE }),
    ...(SUMMARY_FILE ? [countsReporter(SUMMARY_FILE)] : []),
  ],
  browsers: [engines[ENGINE].launcher(browserPath)],
};
