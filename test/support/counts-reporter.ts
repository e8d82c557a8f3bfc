import { writeFileSync } from 'node:fs';

const testsIn = (suite) => (suite ? [...suite.tests, ...suite.suites.flatMap(testsIn)] : []);

/** Writes the element tests' totals as the TAP summary that `node --test` writes. */
export const countsReporter = (file) => ({
  stop({ sessions }) {
    let passed = 0;
    let failed = 0;
    for (const session of sessions) {
      const tests = testsIn(session.testResults).filter((test) => !test.skipped);
      const failures = tests.filter((test) => !test.passed).length;
      passed += tests.length - failures;
      // A file that crashed has no failed test to show for it.
      failed += session.passed ? failures : Math.max(failures, 1);
    }
    writeFileSync(file, `# pass ${passed}\n# fail ${failed}\n`);
  },
});
