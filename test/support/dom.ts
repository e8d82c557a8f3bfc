// With nothing left to fetch, two frames draw anything. `on-demand.page.test.ts` covers the fetching.
import '../../components/script.js';

/** The children of a node as they are drawn: shadow content in place of light children, slots filled. */
function drawnChildren(node) {
  if (node instanceof HTMLSlotElement && node.assignedNodes().length) return node.assignedNodes();
  return [...(node.shadowRoot ?? node).childNodes];
}

/** Every node that is drawn at or under `node`, in reading order. */
export function* drawnNodes(node) {
  if (node instanceof Element && getComputedStyle(node).display === 'none') return;
  yield node;
  for (const child of drawnChildren(node)) yield* drawnNodes(child);
}

/** The text that a reader sees or hears, with white space collapsed and a space between boxes. */
export function visibleText(root) {
  const textOf = (node) => {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element)) return '';
    const { display } = getComputedStyle(node);
    if (display === 'none') return '';
    const text = drawnChildren(node).map(textOf).join('');
    return display === 'inline' || display === 'contents' ? text : ` ${text} `;
  };
  return textOf(root).replace(/\s+/g, ' ').trim();
}

/** The drawn elements that match, through shadow roots. */
export const findAll = (root, selector) =>
  [...drawnNodes(root)].filter((node) => node instanceof Element && node.matches(selector));

export const find = (root, selector) => findAll(root, selector)[0];

/** Waits until what was asked for has been drawn. */
export async function settle(frames = 2) {
  for (let count = 0; count < frames; count++) await new Promise(requestAnimationFrame);
  await new Promise((done) => setTimeout(done));
}
