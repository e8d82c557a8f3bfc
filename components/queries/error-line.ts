import { stripAnsi } from '../text/ansi.js';
import { asFields, asText, parseJson } from '../text/narrow.js';
import { exactJson } from '../text/json-text.js';
import { attachmentsOf, resultTextOf } from './outcome.js';
import { testSummaryOf, type RanCall } from './test-run.js';

const SCANNED_LENGTH = 20_000;
const MAX_LENGTH = 300;

/** From the surest sign of the cause to the weakest. */
const SIGNS = [
  /^(?:[✘✗✖×●] |not ok\b|FAIL|E {2}|[\w.]*(?:Error|Exception)\b[^:]{0,40}:|(?:error|fatal|panic)\b)/,
  /\berror\b[^:]{0,20}:|ERR!/i,
  /\b(?:errors?|fail(?:s|ed|ure|ing)?|cannot|can't|denied|not found|no such|timed out|invalid|unable)\b/i,
];
const NO_CAUSE =
  /^(?:[✔✓] |ok\b|PASS|=+ test session starts|Traceback \(|(?:Error: )?Exit code:? -?\d+$)|\b0 (?:errors|fail)/;

/** Tools that answer in JSON put the cause in one of a few fields. */
function messageIn(value: unknown): string | undefined {
  const { error, message, error_code: code } = asFields(value);
  return asText(error) ?? asText(asFields(error).message) ?? asText(message) ?? asText(code);
}

/** A cause stands near the start or the end, so the middle of a huge output is not read. */
const endsOf = (text: string): string =>
  text.length > 2 * SCANNED_LENGTH ? `${text.slice(0, SCANNED_LENGTH)}\n${text.slice(-SCANNED_LENGTH)}` : text;

function failedTestLine(call: RanCall): string {
  const name = testSummaryOf(call)?.firstFailure;
  return name ? `✘ ${name.slice(0, MAX_LENGTH)}` : '';
}

/** The line under a closed call. Tests can fail in a command that succeeds, as one that ends in `| tail` does. */
export const causeLineOf = (call: RanCall): string =>
  call.status === 'error' ? tellingLineOf(call) : failedTestLine(call);

/** The one line of a failure that best says what went wrong. */
export function tellingLineOf(call: RanCall): string {
  const failedTest = failedTestLine(call);
  if (failedTest) return failedTest;
  const data = attachmentsOf(call).find((block) => block.type === 'data')?.value;
  const text = endsOf(resultTextOf(call));
  const fromData = data === undefined ? '' : (messageIn(data) ?? exactJson(data).replace(/\n */g, ' '));
  const said = messageIn(parseJson(text)) ?? (text || fromData);
  const lines = stripAnsi(`${endsOf(call.result?.details?.stderr ?? '')}\n${said}`)
    .split(/[\r\n]/)
    .map((line) => line.trim().slice(0, MAX_LENGTH))
    .filter(Boolean);
  const causes = lines.filter((line) => !NO_CAUSE.test(line));
  for (const sign of SIGNS) {
    const line = causes.find((cause) => sign.test(cause));
    if (line) return line;
  }
  return causes[0] ?? lines[0] ?? '';
}
