/** How many lines down a key moves through a list that shows `page` lines at a time. Nothing, for any other key. */
export function linesMovedBy(key: string, page: number): number | undefined {
  return { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity }[key];
}
