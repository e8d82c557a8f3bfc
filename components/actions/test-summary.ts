/** Reads the summary with which a test runner ends its output. */
import { stripAnsi } from '../text/ansi.js';

/** Only what the output states. */
export interface TestSummary {
  readonly passed?: number;
  readonly failed?: number;
  readonly errors?: number;
  readonly cancelled?: number;
  readonly skipped?: number;
  /** Files that failed although none of their tests did, as when one cannot be loaded. */
  readonly failedFiles?: number;
  /** Without `-v`, Go names only packages. */
  readonly passedPackages?: number;
  readonly failedPackages?: number;
  readonly firstFailure?: string | undefined;
}

interface Runner {
  /** Matches the end of its output. */
  readonly ending: RegExp;
  /** A line that each run prints once. A runner without it reports piece by piece, and the pieces are added up. */
  readonly once?: RegExp;
  readonly count: (ending: string, output: string) => TestSummary;
  /** Each captures a failure's name. The first that matches is taken. */
  readonly failures: readonly RegExp[];
}

/** Node lists its failures after its counts, so a summary may start this far from the end. */
const END_LENGTH = 200_000;

const numberIn = (text: string, pattern: RegExp): number => Number(pattern.exec(text)?.[1] ?? 0);
const countOf = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Adds up each "3 passed", for the word "passed". */
const stated = (text: string, word: string): number =>
  [...text.matchAll(new RegExp(`\\b(\\d+) ${word}\\b`, 'g'))].reduce((sum, [, count]) => sum + Number(count), 0);

const statedCounts = (line: string): TestSummary => ({
  passed: stated(line, 'passed'),
  failed: stated(line, 'failed'),
  errors: stated(line, 'errors?'),
  skipped: stated(line, '(?:skipped|ignored)'),
});

/** Jest and Vitest give a line for files, and then one for tests. */
function countFilesAndTests(ending: string): TestSummary {
  const [files = '', ...rest] = ending.trim().split('\n');
  const tests = statedCounts(rest.filter((line) => /^ *(?:Tests|Errors)\b/.test(line)).join());
  return { ...tests, failedFiles: tests.failed ? 0 : stated(files, 'failed') };
}

function countGo(_: string, output: string): TestSummary {
  const failedPackages = countOf(output, /^FAIL\t\S+[\t ]/gm);
  if (!/^=== RUN /m.test(output)) return { passedPackages: countOf(output, /^ok {2}\t\S+\t/gm), failedPackages };
  // A subtest is indented, and is part of its test.
  const [passed, failed, skipped] = [/^--- PASS: /gm, /^--- FAIL: /gm, /^--- SKIP: /gm].map((line) =>
    countOf(output, line),
  );
  return { passed, failed, skipped, failedPackages: failed ? 0 : failedPackages };
}

const RUNNERS: readonly Runner[] = [
  // node:test, with its spec and TAP reporters
  {
    ending:
      /^([ℹ#]) tests \d+\n(?:\1 (?:suites|pass|fail|cancelled|skipped|todo) \d+\n){4,6}\1 duration_ms [\d.]+(?:\n\1 .*)*(?:\n+✖ failing tests:(?:\n(?:(?:test at |[✖⚠] | ).*)?)*)?(?![^])/m,
    once: /^[ℹ#] duration_ms /gm,
    count: (ending) => ({
      passed: numberIn(ending, /^. pass (\d+)/m),
      failed: numberIn(ending, /^. fail (\d+)/m),
      cancelled: numberIn(ending, /^. cancelled (\d+)/m),
      skipped: numberIn(ending, /^. skipped (\d+)/m),
    }),
    failures: [/^ *✖ (.+) \([\d.]+ms\)$/m, /^ *not ok \d+ - (?!.* # TODO)(.+)/m],
  },
  // Jest
  {
    ending:
      /^Test Suites: .*\d+ total\nTests: .*\d+ total(?:\n(?:Snapshots:|Seed:|Time:|Ran all test suites).*)*(?![^])/m,
    once: /^Test Suites: /gm,
    count: countFilesAndTests,
    failures: [/^ {2}● (?!Console$|Test suite failed to run$)(.+)/m, /^ ?FAIL +(\S+)/m],
  },
  // Vitest
  {
    ending: /^ *Test Files {2}\S.*\n +Tests {2}\S.*(?:\n *(?:Type Errors|Errors|Start at|Duration) {2}.*)+(?![^])/m,
    once: /^ *Test Files {2}/gm,
    count: countFilesAndTests,
    failures: [/^ FAIL {2}.*? > (.+)/m, /^ FAIL {2}(\S+)/m],
  },
  // pytest
  {
    ending:
      /^(?:=+ )?(?:no tests ran|(?:\d+ (?:subtests )?(?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?|rerun)(?:, )?)+) in \d+\.\d+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?(?![^])/m,
    once: /^(?:=+ )?\d+ (?:passed|failed|errors?)\b.* in \d+\.\d+s/gm,
    count: statedCounts,
    failures: [/^FAILED (\S+::.+)/m, /^=+ FAILURES =+\n_+ (.+) _+$/m, /^ERROR (\S+\.py\b.*)/m, /^_+ (ERROR .+) _+$/m],
  },
  // go test
  {
    ending:
      /^(?:ok {2}|FAIL|\? {3})\t\S+(?:\t(?:[\d.]+s|\(cached\)|\[no test files\]).*| \[\w+ failed\])(?:\nFAIL)?(?![^])/m,
    count: countGo,
    failures: [/^--- FAIL: (\S+)/m],
  },
  // cargo test
  {
    ending: /^test result: (?:ok|FAILED)\. \d+ passed; \d+ failed; .*(?![^])/m,
    count: (_, output) => statedCounts(output.match(/^test result: (?:ok|FAILED)\. .*/gm)?.join() ?? ''),
    failures: [/^test (.+) \.\.\. FAILED$/m, /^---- (.+) stdout ----$/m],
  },
];

/** What may follow a summary: from the agent, from whatever started the runner, or from the other stream. */
const AFTERWORDS = [
  /^\s*$|^\W{0,2}(?:(?:command|process) )?(?:exit(?:ed)?(?: with)?(?: exit)?[ _]?(?:code|status)?)\W{1,3}\d+\W?$/i,
  /^(?:Shell cwd was reset to |Process Group PGID: |<(?:shellId|bash_metadata)\b)/,
  /^(?:npm (?:error|ERR!|warn|WARN|notice)|> \S|\s?ELIFECYCLE\s|make(?:\[\d+\])?: |Done in [\d.]+m?s)/,
  /^(?:error Command failed with exit code|info Visit https:\/\/yarnpkg|error: script ".*" exited)/,
  /^(?:Force exiting Jest|Jest did not exit)/,
  /^(?:error: (?:(?:doc)?test failed, to rerun|\d+ targets? failed)| +`--[\w -]+`$|all doctests ran in )/,
  /^ +(?:Compiling|Finished|Running|Doc-tests) \S/,
];

const plainText = (output: string): string => stripAnsi(output).replaceAll('\r\n', '\n');

function endOf(output: string): string {
  const lines = plainText(output.slice(-END_LENGTH)).split('\n');
  const last = lines.findLastIndex((line) => !AFTERWORDS.some((words) => words.test(line)));
  return lines
    .slice(0, last + 1)
    .join('\n')
    .trimEnd();
}

/** These print text that is already there. */
const PRINTS =
  /^(?:\S*\/)?(?:cat|bat|tail|head|less|more|[ef]?grep|rg|sed|awk|jq|echo|printf|type|Get-Content|curl|git|gh|(?:docker|kubectl) logs)(?:\s|$)/;
const ONLY_PREPARES = /^(?:(?:cd|ls|pwd|sleep|export|wc|true)(?:\s|$)|$)/;

/** Whether the output can be that of a test run, and is not an old log that the command prints. */
function mayRunTests(command: string): boolean {
  const bare = command.replace(/<<-?\s*['"]?(\w+)[^]*?\n\1$/gm, '').replace(/'[^']*'|"[^"]*"/g, '');
  const programs = bare.split(/&&|\|\||[;\n]/).map((part) => part.replace(/\|[^]*/, '').trim());
  const working = programs.filter((program) => !PRINTS.test(program) && !ONLY_PREPARES.test(program));
  const printsLast = PRINTS.test(programs.findLast((program) => !ONLY_PREPARES.test(program)) ?? '');
  return !printsLast || working.some((program) => /test|jest|check/.test(program));
}

/** Whether a filter may have dropped lines, so that a sum would be only part of the total. */
function isFiltered(command: string, output: string): boolean {
  const kept = /\|\s*(?:tail|head)\b(?: -n)? ?-?(\d*)/.exec(command);
  if (kept) return output.split('\n').length >= (Number(kept[1]) || 10);
  return /\|\s*(?:e?grep|rg)\b(?!.*(?:test result|no test files))/.test(command);
}

/** Nothing, unless the output of `command` ends in the summary of one run. Only then is more than its end read. */
export function testSummaryIn(output: string, command: string): TestSummary | undefined {
  const end = endOf(output);
  for (const { ending, once, count, failures } of RUNNERS) {
    const found = ending.exec(end)?.[0];
    if (!found || !mayRunTests(command)) continue;
    const whole = plainText(output);
    if (once ? countOf(whole, once) > 1 : isFiltered(command, whole)) return undefined;
    const counts = count(found, whole);
    const hasFailures =
      counts.failed || counts.errors || counts.cancelled || counts.failedFiles || counts.failedPackages;
    if (!hasFailures) return counts;
    return { ...counts, firstFailure: failures.map((line) => line.exec(whole)?.[1]).find(Boolean) };
  }
  return undefined;
}
