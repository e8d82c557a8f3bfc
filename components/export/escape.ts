/**
 * Text for an element or a quoted attribute. Line breaks are escaped too: a parser would change a carriage return, and
 * Markdown around a fragment would end its HTML block at a blank line.
 */
export const escaped = (text: string): string =>
  text.replace(/[&<>"\r\n\0]/g, (character) => `&#${character.charCodeAt(0) || 0xfffd};`);
