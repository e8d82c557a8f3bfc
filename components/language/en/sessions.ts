/** What the list of sessions and their comparison say. */
export const sessions = {};
