/** What the review of changes and the save dialog say. */
export const review = {};
