/** What the page of logs says around a run. */
export const viewer = {};
