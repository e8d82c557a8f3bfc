/** A node, after the hosts of the shadow roots that it lies in. */
function pathTo(node: Node): Node[] {
  const root = node.getRootNode();
  return root instanceof ShadowRoot ? [...pathTo(root.host), node] : [node];
}

/** Compares nodes for sorting. What is in an element's shadow root comes before its children. */
export function byReadingOrder(a: Node, b: Node): number {
  if (a === b) return 0;
  const [left, right] = [pathTo(a), pathTo(b)];
  const level = left.findIndex((node, index) => node !== right[index]);
  const [first, second] = [left[level], right[level]];
  if (!first || !second) return left.length - right.length;
  return first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}
