import { markDirectionControls } from '../text/invisible.js';

/**
 * Text for an element or a quoted attribute. Line breaks are escaped too: a parser would change a carriage return, and
 * Markdown around a fragment would end its HTML block at a blank line.
 */
export const escaped = (text: string): string =>
  text.replace(/[&<>"\r\n\0]/g, (character) => `&#${character.charCodeAt(0) || 0xfffd};`);

/** Right-to-left prose has a use for the other direction controls. An override only disguises a path or a command. */
export const markOverrides = (text: string): string => text.replace(/[\u202d\u202e]/g, markDirectionControls);

export const literalHtml = (text: string): string => escaped(markDirectionControls(text));
