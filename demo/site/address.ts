/** The address holds the reader's choices, so that they can be linked to. */
export const chosen = (name: string): string => new URLSearchParams(location.search).get(name) ?? '';

export function choose(name: string, value: string): void {
  const address = new URL(location.href);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(null, '', address);
}

/** A link to another page of the site, which keeps the theme and the language. */
export function linkTo(path: string): string {
  const kept = new URLSearchParams(['theme', 'lang'].filter(chosen).map((name) => [name, chosen(name)]));
  return kept.size ? `${path}?${kept}` : path;
}
