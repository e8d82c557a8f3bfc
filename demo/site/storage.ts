/** Storage may be blocked, full or damaged. The site then works without it. */
export function recall(key: string): Record<string, string> {
  try {
    const stored = Object.entries(JSON.parse(localStorage.getItem(key) ?? '{}'));
    return Object.fromEntries(stored.filter((entry): entry is [string, string] => typeof entry[1] === 'string'));
  } catch {
    return {};
  }
}

export function remember(key: string, values: Record<string, string>): void {
  try {
    localStorage.setItem(key, JSON.stringify(values));
  } catch {
    // As in recall.
  }
}
