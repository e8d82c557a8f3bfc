const REFUSAL = /^The user doesn't want to (?:proceed|take this action)/;
const INTERRUPTION = /^\[Request interrupted by user[^\]]*\]\s*$/;
const REASON = /(?:reason for the rejection|the user said):/;

/** A stock refusal instructs the model. The reader needs only its first sentence, or the reason that was given. */
export function gistOfRefusal(text: string): string {
  // The notice that follows tells of the stop.
  if (INTERRUPTION.test(text)) return '';
  if (!REFUSAL.test(text)) return text;
  const reason = REASON.exec(text);
  if (!reason) return /^[^.]*\.?/.exec(text)?.[0] ?? text;
  return text.slice(reason.index + reason[0].length).split("\n\nNote: The user's next message")[0] ?? '';
}
