import { tagOf, tagsInside, type Tag } from '../../queries/row-tags.js';
import type { Row } from '../../queries/row.js';
import { NO_COUNTS } from '../../queries/tally.js';
import { SPACER_ATTRIBUTE } from '../../controllers/row-focus.js';
import type { Heights } from './heights.js';
import type { RowView } from './row-view.js';

/** Which rows get an element. */
export interface Extent {
  /** From the top of the feed. */
  readonly top: number;
  readonly bottom: number;
  /** Drawn wherever they are. */
  readonly pinned: ReadonlySet<Row>;
}

interface Drawn {
  readonly element: HTMLElement;
  /** A call's approval and result. */
  inside?: Map<string, HTMLElement>;
  isStale: boolean;
}

function write(element: HTMLElement, { attributes, properties }: Tag): HTMLElement {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false || value === '') element.removeAttribute(name);
    else if (value === true) element.toggleAttribute(name, true);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  return Object.assign(element, properties);
}

/** Leaves alone the children that are already in place, since moving one would take its focus and selection. */
function setChildren(parent: Element, wanted: readonly Element[]): void {
  const kept = new Set<Node>(wanted);
  for (const child of [...parent.childNodes]) if (!kept.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of wanted) {
    if (child === next) next = child.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/** The elements for the rows that are drawn, with a spacer for each stretch that is not. */
export class RowElements {
  readonly #view: RowView;
  readonly #heights: Heights;
  /** In reading order. */
  #drawn = new Map<Row, Drawn>();
  #earlier = new Map<Row, Drawn>();

  constructor(view: RowView, heights: Heights) {
    this.#view = view;
    this.#heights = heights;
  }

  *[Symbol.iterator](): Generator<[Row, HTMLElement]> {
    for (const [row, { element }] of this.#drawn) yield [row, element];
  }

  elementOf(row: Row): HTMLElement | undefined {
    return this.#drawn.get(row)?.element;
  }

  markStale(row: Row): void {
    const drawn = this.#drawn.get(row);
    if (drawn) drawn.isStale = true;
  }

  /** Without an extent, every row is drawn. */
  draw(root: Row, host: Element, extent: Extent | undefined): void {
    this.#earlier = this.#drawn;
    this.#drawn = new Map();
    setChildren(host, this.#listOf(root, host, 0, extent));
    this.#earlier = new Map();
  }

  #listOf(parent: Row, host: Element, start: number, extent: Extent | undefined): Element[] {
    const rows = this.#view.childrenOf(parent);
    if (!extent) return rows.filter((row) => !this.#view.isLeftOut(row)).map((row) => this.#drawRow(row, 0, extent));
    const list: Element[] = [];
    let top = start;
    let gap = 0;
    const closeGap = (candidate: Element | null): void => {
      if (gap <= 0) return;
      // Only the spacer at the same end is used again, so that no row has to move past it.
      const isReusable = candidate instanceof HTMLElement && candidate.hasAttribute(SPACER_ATTRIBUTE);
      const spacer = isReusable ? candidate : document.createElement('div');
      if (!isReusable) spacer.setAttribute(SPACER_ATTRIBUTE, '');
      spacer.style.height = `${gap}px`;
      list.push(spacer);
      gap = 0;
    };
    for (const row of rows) {
      const height = row.height ?? this.#heights.of(row);
      const isNear = height > 0 && top + height >= extent.top && top <= extent.bottom;
      if (isNear || (extent.pinned.size > 0 && extent.pinned.has(row) && !this.#view.isLeftOut(row))) {
        closeGap(list.length ? null : host.firstElementChild);
        list.push(this.#drawRow(row, top, extent));
      } else gap += height;
      top += height;
    }
    closeGap(list[0] === host.lastElementChild ? null : host.lastElementChild);
    return list;
  }

  #drawRow(row: Row, top: number, extent: Extent | undefined): HTMLElement {
    let drawn = this.#earlier.get(row);
    if (!drawn || drawn.isStale) {
      const tag = tagOf(row);
      drawn ??= { element: document.createElement(tag.name), isStale: false };
      this.#write(row, drawn, tag);
    }
    this.#drawn.set(row, drawn);
    const { element, inside } = drawn;
    if (row.children || inside || element.firstChild) {
      const list = row.children ? this.#listOf(row, element, extent ? top + this.#heights.ownOf(row) : 0, extent) : [];
      setChildren(element, [...list, ...(inside?.values() ?? [])]);
    }
    return element;
  }

  #write(row: Row, drawn: Drawn, tag: Tag): void {
    write(drawn.element, tag);
    drawn.isStale = false;
    if ('counts' in drawn.element) drawn.element.counts = row.tally?.counts ?? NO_COUNTS;
    if (row.item?.kind !== 'call') return;
    const inside = [...tagsInside(row.item)].map(
      ([key, each]) => [key, write(drawn.inside?.get(key) ?? document.createElement(each.name), each)] as const,
    );
    drawn.inside = inside.length ? new Map(inside) : undefined;
  }
}
