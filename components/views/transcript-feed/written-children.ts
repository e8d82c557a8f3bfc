/** The feed shares its light DOM with the app, and touches only the elements that it wrote itself. */
const written = new WeakSet<Element>();

export function createWritten(tag: string): HTMLElement {
  const element = document.createElement(tag);
  written.add(element);
  return element;
}

export function writtenChildrenOf(parent: Element): HTMLElement[] {
  const children: HTMLElement[] = [];
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling)
    if (written.has(child)) children.push(child as HTMLElement);
  return children;
}

/** Leaves alone the children that are already in place, since moving one would take its focus and selection. */
export function setWrittenChildren(parent: Element, wanted: readonly HTMLElement[]): void {
  const present = writtenChildrenOf(parent);
  if (present.length === wanted.length && present.every((child, index) => child === wanted[index])) return;
  const kept = new Set(wanted);
  const leaving = present.filter((child) => !kept.has(child));
  const unplaced = new Set(present.filter((child) => kept.has(child)));
  // What takes the place of the last child stays in front of whatever the app put after that.
  const end = leaving.at(-1) === present.at(-1) ? leaving.at(-1) : undefined;
  for (const child of wanted) {
    const [next = end] = unplaced;
    if (child !== next) parent.insertBefore(child, next ?? null);
    unplaced.delete(child);
  }
  for (const child of leaving) child.remove();
}
