import { writeFileSync } from 'node:fs';
import { relative } from 'node:path';

const testsIn = (suite) => (suite ? [...suite.tests, ...suite.suites.flatMap(testsIn)] : []);

/** Writes the element tests' failures and totals as `node --test` writes them in TAP. */
export const countsReporter = (file) => ({
  stop({ sessions }) {
    let passed = 0;
    const failures = [];
    for (const session of sessions) {
      const tests = testsIn(session.testResults).filter((test) => !test.skipped);
      const failed = tests.filter((test) => !test.passed);
      passed += tests.length - failed.length;
      // A file that crashed has no failed test to show for it.
      if (!session.passed && failed.length === 0) failed.push({ name: 'did not finish', error: session.errors[0] });
      for (const { name, error } of failed)
        failures.push(`${relative('.', session.testFile)}: ${name}: ${error?.message.replace(/\s+/g, ' ')}`);
    }
    const lines = failures.map((failure, index) => `not ok ${index + 1} - ${failure}\n`);
    writeFileSync(file, `${lines.join('')}# pass ${passed}\n# fail ${failures.length}\n`);
  },
});
