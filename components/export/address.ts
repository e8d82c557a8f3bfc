/** The part of a page's address, after the `#`, that names an item. */
export const addressOf = (id: string): string => new URLSearchParams({ at: id }).toString();

export const itemNamedBy = (hash: string): string | undefined =>
  new URLSearchParams(hash.slice(1)).get('at') ?? undefined;
