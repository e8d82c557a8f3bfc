import { SPACER_ATTRIBUTE } from '../../dom/focus.js';
import { tagOf, tagsInside, type Tag } from '../../queries/row-tags.js';
import { weightOf, type Row } from '../../queries/row.js';
import { NO_COUNTS } from '../../queries/tally.js';
import type { Heights, RowView } from './heights.js';
import type { StandIns } from './stand-ins.js';

/** The feed shares its light DOM with the app, and touches only the elements that it wrote itself. */
const written = new WeakSet<Element>();

function createWritten(tag: string): HTMLElement {
  const element = document.createElement(tag);
  written.add(element);
  return element;
}

function writtenChildrenOf(parent: Element): HTMLElement[] {
  const children: HTMLElement[] = [];
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling)
    if (written.has(child)) children.push(child as HTMLElement);
  return children;
}

/** Leaves alone the children that are already in place, since moving one would take its focus and selection. */
function setWrittenChildren(parent: Element, wanted: readonly HTMLElement[]): void {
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

/** Adds to the built rows what their tags do not say. `drawn` has the stand-ins too. */
export interface Filler {
  fill(built: Iterable<[Row, HTMLElement]>, drawn: Iterable<[Row, HTMLElement]>): void;
}

/** Which rows get an element. Distances are in pixels from the top of the feed. */
export interface Extent {
  /** What the screen shows, which is drawn at once. */
  readonly top: number;
  readonly bottom: number;
  /** How far beyond the screen rows are built too. */
  readonly margin: number;
  /** Set if the other rows get stand-ins, and not only their room. Those that are `parked` are never laid out. */
  readonly standIns: 'shown' | 'parked' | undefined;
  /** What the new rows may weigh. The screen gets what it needs, and the others what is left. */
  readonly allowance: number;
  /** Rows that are built even when they are far from the screen. */
  readonly pinned: ReadonlySet<Row>;
  /** Stand-ins that stay wherever they are, since building them would take the reader's selection. */
  readonly held: ReadonlySet<Row>;
}

/** The share by which the space above the drawn rows may differ from the guessed heights of its rows. */
const MOST_SLACK = 0.1;

/** The stand-in of a closed row weighs this share of the row. */
const STAND_IN_SHARE = 0.25;
/** No weight tells of a huge body, so a frame also spends at most this long on stand-ins. */
const STAND_IN_MS = 50;

type Form = 'built' | 'plain';

interface Drawn {
  readonly form: Form;
  readonly element: HTMLElement;
  /** A call's approval and result. */
  inside?: Map<string, HTMLElement>;
  /** The height of a stand-in while the browser skips it. */
  room?: number;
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

/** A style gives its length back with six digits, which is too few for a long run. */
const spacerHeights = new WeakMap<Element, number>();

function spacerOf(height: number, candidate: HTMLElement | undefined): HTMLElement {
  const spacer = candidate?.hasAttribute(SPACER_ATTRIBUTE) ? candidate : createWritten('div');
  spacer.toggleAttribute(SPACER_ATTRIBUTE, true);
  spacer.style.height = `${height}px`;
  spacerHeights.set(spacer, height);
  return spacer;
}

/** The greatest spacer before the first drawn row. In a long turn, that is inside the turn's work. */
function spacerAbove(parent: Element): HTMLElement | undefined {
  const [first, second] = writtenChildrenOf(parent);
  const own = first && spacerHeights.has(first) ? first : undefined;
  const row = own ? second : first;
  const inner = row?.localName === 'turn-work' ? spacerAbove(row) : undefined;
  return inner && (!own || (spacerHeights.get(inner) ?? 0) > (spacerHeights.get(own) ?? 0)) ? inner : own;
}

/** The elements for the rows that are drawn, built or as stand-ins, with a spacer for each stretch that is not. */
export class RowElements {
  /** The last drawing ran out of its allowance before it had drawn all that is wanted. */
  isBehind = false;
  readonly #view: RowView;
  readonly #heights: Heights;
  readonly #fillers: readonly Filler[];
  readonly #standIns: StandIns;
  /** In reading order. */
  #drawn = new Map<Row, Drawn>();
  #earlier = new Map<Row, Drawn>();
  #allowance = 0;
  #deadline = 0;

  constructor(view: RowView, heights: Heights, fillers: readonly Filler[], standIns: StandIns) {
    this.#view = view;
    this.#heights = heights;
    this.#fillers = fillers;
    this.#standIns = standIns;
  }

  get size(): number {
    return this.#drawn.size;
  }

  *[Symbol.iterator](): Generator<[Row, HTMLElement]> {
    for (const [row, { element }] of this.#drawn) yield [row, element];
  }

  /** Each element with its box. Asking for one inside a stand-in would lay that out, so those off the screen are not entered. */
  *boxes({ top, bottom }: { top: number; bottom: number }): Generator<[Row, DOMRect]> {
    const passed = new Set<Row | undefined>();
    for (const [row, { element, form }] of this.#drawn) {
      const box = passed.has(row.parent) ? undefined : element.getBoundingClientRect();
      if (!box || (form === 'plain' && (box.bottom < top || box.top > bottom))) passed.add(row);
      if (box) yield [row, box];
    }
  }

  elementOf(row: Row): HTMLElement | undefined {
    return this.#drawn.get(row)?.element;
  }

  isBuilt(row: Row): boolean {
    return this.#drawn.get(row)?.form === 'built';
  }

  /** A built row hears of other settings by itself. */
  markStandInsStale(): void {
    for (const drawn of this.#drawn.values()) drawn.isStale ||= drawn.form === 'plain';
  }

  markStale(row: Row): void {
    const drawn = this.#drawn.get(row);
    if (drawn) drawn.isStale = true;
  }

  /** Without an extent, every row is built. */
  draw(root: Row, host: Element, extent: Extent | undefined): void {
    this.#earlier = this.#drawn;
    this.#drawn = new Map();
    const { slack } = this.#heights;
    this.#allowance = extent ? extent.allowance - this.#weighMissing(root, slack, extent) : 0;
    this.#deadline = performance.now() + STAND_IN_MS;
    this.isBehind = false;
    setWrittenChildren(host, this.#listOf(root, host, slack, extent));
    const above = slack ? spacerAbove(host) : undefined;
    if (above) spacerOf(Math.max(0, (spacerHeights.get(above) ?? 0) + slack), above);
    this.#earlier = new Map();
    this.#fill();
  }

  /**
   * Moves the drawn rows up by `distance` without scrolling, if the space above them is so great that it will not be
   * noticed. Otherwise it gives back what it has borrowed before. Returns how far they moved.
   */
  moveUp(host: Element, distance: number): number {
    const first = spacerAbove(host);
    const { slack } = this.#heights;
    this.#heights.slack = 0;
    const height = first && spacerHeights.get(first);
    if (height === undefined) return 0;
    const space = height - slack;
    if (Math.abs(slack - distance) <= space * MOST_SLACK) this.#heights.slack = slack - distance;
    spacerOf(space + this.#heights.slack, first);
    return slack - this.#heights.slack;
  }

  clear(host: Element): void {
    this.#drawn.clear();
    this.#fill();
    setWrittenChildren(host, []);
  }

  #fill(): void {
    const built = [...this].filter(([row]) => this.isBuilt(row));
    for (const filler of this.#fillers) filler.fill(built, this);
  }

  /** The weight of the rows on the screen that are not built yet. */
  #weighMissing(parent: Row, start: number, extent: Extent): number {
    let weight = 0;
    let top = start;
    for (const row of this.#view.childrenOf(parent)) {
      if (top > extent.bottom) break;
      const height = row.height ?? this.#heights.of(row);
      if (height > 0 && top + height >= extent.top) {
        if (this.#earlier.get(row)?.form !== 'built') weight += weightOf(row);
        weight += this.#weighMissing(row, top + this.#heights.ownOf(row), extent);
      }
      top += height;
    }
    return weight;
  }

  #listOf(parent: Row, host: Element, start: number, extent: Extent | undefined): HTMLElement[] {
    const rows = this.#view.childrenOf(parent);
    if (!extent)
      return rows.filter((row) => !this.#view.isLeftOut(row)).map((row) => this.#drawRow(row, 'built', 0, extent));
    // Only the spacer at the same end is used again, so that no row has to move past it.
    const before = writtenChildrenOf(host);
    const list: HTMLElement[] = [];
    let top = start;
    let gap = 0;
    for (const row of rows) {
      const height = row.height ?? this.#heights.of(row);
      const form = this.#formOf(row, top, height, extent);
      if (form) {
        if (gap > 0) list.push(spacerOf(gap, list.length ? undefined : before[0]));
        gap = 0;
        list.push(this.#drawRow(row, form, top, extent));
      } else gap += height;
      top += height;
    }
    if (gap > 0) list.push(spacerOf(gap, list[0] === before.at(-1) ? undefined : before.at(-1)));
    return list;
  }

  #formOf(row: Row, top: number, height: number, extent: Extent): Form | undefined {
    const distance = Math.max(extent.top - top - height, top - extent.bottom);
    if (extent.held.has(row)) return 'plain';
    if (extent.pinned.has(row)) return this.#view.isLeftOut(row) ? undefined : 'built';
    // The app may fill a header only after it has been measured.
    if ((distance > extent.margin && !extent.standIns) || (height === 0 && row.type !== 'header')) return undefined;
    const earlier = this.#earlier.get(row);
    if (distance <= 0) return 'built';
    if (distance <= extent.margin && (earlier?.form === 'built' || this.#spend(weightOf(row)))) return 'built';
    if (!extent.standIns) return undefined;
    if (earlier?.form === 'plain' && !earlier.isStale) return 'plain';
    if (performance.now() > this.#deadline) this.#allowance = 0;
    const hasBody = row.item?.kind === 'call' && this.#view.isOpen(row);
    if (this.#spend(weightOf(row) * (hasBody ? 1 : STAND_IN_SHARE))) return 'plain';
    return earlier?.form === 'built' ? 'built' : undefined;
  }

  #spend(weight: number): boolean {
    const isAllowed = this.#allowance > 0;
    this.#allowance -= weight;
    this.isBehind ||= !isAllowed;
    return isAllowed;
  }

  #drawRow(row: Row, form: Form, top: number, extent: Extent | undefined): HTMLElement {
    let drawn = this.#earlier.get(row);
    if (drawn?.form !== form) {
      const element = createWritten(form === 'built' ? tagOf(row).name : 'div');
      drawn = { form, element, isStale: true };
    }
    if (drawn.isStale && form === 'plain') this.#standIns.draw(row, drawn.element);
    else if (drawn.isStale) this.#write(row, drawn);
    drawn.isStale = false;
    if (form === 'plain') this.#place(row, drawn, extent?.standIns ?? 'shown');
    this.#drawn.set(row, drawn);
    const { element, inside } = drawn;
    if (row.children || inside || element.firstChild) {
      const list = row.children ? this.#listOf(row, element, extent ? top + this.#heights.ownOf(row) : 0, extent) : [];
      setWrittenChildren(element, [...list, ...(inside?.values() ?? [])]);
    }
    return element;
  }

  #place(row: Row, standIn: Drawn, state: string): void {
    if (standIn.element.getAttribute('data-stand-in') !== state) standIn.element.setAttribute('data-stand-in', state);
    const height = this.#heights.of(row);
    if (height !== standIn.room) standIn.element.style.containIntrinsicBlockSize = `${(standIn.room = height)}px`;
  }

  #write(row: Row, drawn: Drawn): void {
    write(drawn.element, tagOf(row));
    if ('counts' in drawn.element) drawn.element.counts = row.tally?.counts ?? NO_COUNTS;
    if (row.item?.kind !== 'call') return;
    const inside = [...tagsInside(row.item)].map(
      ([key, each]) => [key, write(drawn.inside?.get(key) ?? createWritten(each.name), each)] as const,
    );
    drawn.inside = inside.length ? new Map(inside) : undefined;
  }
}
