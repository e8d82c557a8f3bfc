export const MAX_LINE_LENGTH = 64 * 2 ** 20;
/** A saved transcript is a single line. Engines hold no string much longer than this. */
export const MAX_SAVED_LENGTH = 500 * 2 ** 20;
export const MAX_SUBAGENT_DEPTH = 64;
export const MAX_PROBLEMS = 1000;
