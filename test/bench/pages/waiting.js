export const frame = () => new Promise(requestAnimationFrame);
export const task = () => new Promise((done) => setTimeout(done));

export const textOf = (node) =>
  node.nodeType === Node.TEXT_NODE
    ? node.data
    : [...(node.shadowRoot ? [node.shadowRoot] : []), ...node.childNodes].map(textOf).join('');

export async function until(holds) {
  do await frame();
  while (!holds());
  await task();
}
