/** The `browser` field of package.json puts this file in place of `server-writer.ts`, so that no page pays for the writer. */
export const writeTag = undefined;
