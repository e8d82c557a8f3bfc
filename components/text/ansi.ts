/* eslint-disable no-control-regex -- Control characters are the subject of this file. */
import { applyCursorMoves } from './terminal-screen.js';

/** Titles, hyperlinks and inline images. One that is never closed ends with its line. */
const STRING_ESCAPE = /\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?/g;
/** Any other escape, even if cut short, or a control character. The groups are a CSI's parameters and last letter. */
export const ESCAPE = /(?:\x1b\[|\x9b)([0-?]*)[ -/]*([@-~]?)|\x1b[ -/]*[0-~]?|[\x00-\x08\x0b-\x1f\x7f]/g;
/** How far back the colours in force are looked for. */
export const COLOR_REACH = 2000;

/** Output as it stands once progress lines have been written over. Colours stay, and it can be cut at any line. */
export function settleOutput(output: string): string {
  return applyCursorMoves(output.includes('\x1b') ? output.replace(STRING_ESCAPE, '') : output);
}

/** The text that a terminal would show: no escapes, and only the last version of a progress line. */
export const stripAnsi = (output: string): string => settleOutput(output).replace(ESCAPE, '');

/** For prose and rows, where terminal output is sometimes pasted. Other text is left exactly as it is. */
export const withoutEscapes = (text: string): string => (text.includes('\x1b') ? stripAnsi(text) : text);
