import { html, render } from 'lit';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';

const known = new Map<string, string>();

function decode(reference: string): string {
  let text = known.get(reference);
  if (text !== undefined) return text;
  // The browser has the table of names. It is given the reference alone, never any markup, and through Lit, which a
  // page that requires Trusted Types has had to allow already.
  const holder = document.createElement('div');
  render(html`${unsafeHTML(reference)}`, holder);
  text = holder.textContent;
  // HTML reads `&notes;` as `¬es;`, which Markdown does not.
  if (text.length > 1 && text.endsWith(';')) return reference;
  if (reference[1] !== '#') known.set(reference, text);
  return text;
}

export const decodeEntities = (text: string): string =>
  text.includes('&') ? text.replace(/&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi, decode) : text;
