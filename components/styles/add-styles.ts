import type { CSSResult } from 'lit';

/** For styles that a root needs only from some point on. Adding one twice changes nothing. */
export function addStyles(root: Node | null, ...styles: CSSResult[]): void {
  if (!(root instanceof ShadowRoot || root instanceof Document)) return;
  for (const { styleSheet } of styles) {
    if (styleSheet && !root.adoptedStyleSheets.includes(styleSheet)) root.adoptedStyleSheets.push(styleSheet);
  }
}
