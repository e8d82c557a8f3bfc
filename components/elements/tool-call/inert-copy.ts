import { guard } from 'lit/directives/guard.js';

function copyOf(node: Node): Node {
  const copy = node.cloneNode(true);
  if (!(copy instanceof Element)) return copy;
  // Cloning leaves listeners behind, but not those written as attributes.
  for (const element of [copy, ...copy.querySelectorAll('*')]) {
    for (const name of element.getAttributeNames())
      if (/^on/.test(name) && name in element) element.removeAttribute(name);
  }
  return copy;
}

/** Draws the children of a result that stands elsewhere. The author's own nodes stay where they are. */
export const inertCopy = (nodes: readonly Node[]): unknown =>
  guard([nodes], () => nodes.filter((node) => !(node instanceof Comment)).map(copyOf));
