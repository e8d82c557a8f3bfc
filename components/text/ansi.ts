/* eslint-disable no-control-regex -- Control characters are the subject of this file. */

/** Titles, hyperlinks and inline images. One that is never closed ends with its line. */
const STRING_ESCAPE = /\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?/g;
/** Any other escape, even if cut short, or a control character. The groups are a CSI's parameters and last letter. */
export const ESCAPE = /(?:\x1b\[|\x9b)([0-?]*)[ -/]*([@-~]?)|\x1b[ -/]*[0-~]?|[\x00-\x08\x0b-\x1f\x7f]/g;
const COLOR = /\x1b\[[\d;:]*m/g;
const TO_LINE_START = /\x1b\[[01]?G/g;
/** How far back the colours in force are looked for. */
export const COLOR_REACH = 2000;

/** What is left of a line that was written over: its last version that says anything, in the colours then in force. */
function lastVersion(line: string): string {
  let start = line.length;
  for (let end = start; start > 0; end = start) {
    start = Math.max(0, line.lastIndexOf('\r', end - 1));
    if (line.slice(start, end).replace(ESCAPE, '').trim()) break;
  }
  const colors = line.slice(Math.max(0, start - COLOR_REACH), start).match(COLOR) ?? [];
  return colors.slice(-4).join('') + line.slice(start).replaceAll('\r', '');
}

function collapseReturns(text: string): string {
  const overwrite = /\r[^\n]/g;
  let result = '';
  let done = 0;
  for (let match; (match = overwrite.exec(text));) {
    const start = text.lastIndexOf('\n', match.index) + 1;
    const end = text.indexOf('\n', match.index);
    result += text.slice(done, start);
    overwrite.lastIndex = done = end < 0 ? text.length : end;
    result += lastVersion(text.slice(start, done));
  }
  return result + text.slice(done);
}

function applyBackspaces(text: string): string {
  const kept: string[] = [];
  for (const part of text.split('\b')) {
    const last = kept.pop() ?? '';
    const rest = last.endsWith('\n') ? last : last.slice(0, -1);
    if (rest) kept.push(rest);
    if (part) kept.push(part);
  }
  return kept.join('');
}

/** Output as it stands once progress lines have been written over. Colours stay, and it can be cut at any line. */
export function settleOutput(output: string): string {
  let text = output;
  if (text.includes('\x1b')) text = text.replace(STRING_ESCAPE, '').replace(TO_LINE_START, '\r');
  if (text.includes('\r')) text = collapseReturns(text);
  return text.includes('\b') ? applyBackspaces(text) : text;
}

/** The text that a terminal would show: no escapes, and only the last version of a progress line. */
export const stripAnsi = (output: string): string => settleOutput(output).replace(ESCAPE, '');

/** For prose and rows, where terminal output is sometimes pasted. Other text is left exactly as it is. */
export const withoutEscapes = (text: string): string => (text.includes('\x1b') ? stripAnsi(text) : text);
