/** The server stores only the latest answers. The tab keeps those that were retried or edited away, over a reload. */
import type { Transcript } from 'tool-blocks/transcript';

const keyOf = (chatId: string): string => `versions-${chatId}`;

export function saveVersions(chatId: string, transcript: Transcript): void {
  if (!transcript.items.some((item) => item.kind === 'activity' && item.rewound)) return;
  try {
    sessionStorage.setItem(keyOf(chatId), JSON.stringify(transcript));
  } catch {
    // Where storage is blocked or full, the chat opens without them.
  }
}

/** The server's list is pushed after this, and has the last word on all else. */
export function restoreVersions(chatId: string, transcript: Transcript): void {
  try {
    const saved = sessionStorage.getItem(keyOf(chatId));
    sessionStorage.removeItem(keyOf(chatId));
    if (saved) transcript.push(saved);
  } catch {
    // As above.
  }
}
