/** Gives the absolute form of an address that the app vouches for. */
export type UrlRule = (address: string) => string | undefined;

// Shared by all copies of the library on a page, since the tags belong to the first.
const shared = globalThis as unknown as Record<symbol, Record<'links' | 'media', Set<UrlRule>> | undefined>;
export const urlRules = (shared[Symbol.for('tool-blocks.urls')] ??= { links: new Set(), media: new Set() });

export function allowedBy(rules: ReadonlySet<UrlRule>, address: string): string | undefined {
  for (const rule of rules) {
    const href = rule(address);
    if (href) return href;
  }
  return undefined;
}

/** The address as the browser will read it, if it is absolute and http, https or mailto, or if the app allows it. */
export function safeLink(url: unknown): string | undefined {
  if (typeof url !== 'string') return undefined;
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  return parsed && /^(?:https?|mailto):$/.test(parsed.protocol) ? parsed.href : allowedBy(urlRules.links, url);
}
