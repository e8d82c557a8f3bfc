const IDENTIFIER = /^[a-z][\w.-]{0,100}$/i;
const WORD_BREAK = /[_.-]+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;

/** `sendEmail` and `SEND_EMAIL` as "Send email". An acronym keeps its capitals, and what is no identifier stays as it is. */
export function nameInWords(name: string): string {
  if (!IDENTIFIER.test(name)) return name;
  const parts = name.split(WORD_BREAK).filter(Boolean);
  const isShouted = parts.length > 1 && !/[a-z]/.test(name);
  const text = parts.map((part) => (isShouted || !/^[A-Z]{2}/.test(part) ? part.toLowerCase() : part)).join(' ');
  return text.charAt(0).toUpperCase() + text.slice(1);
}
