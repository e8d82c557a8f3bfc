import { guard } from 'lit/directives/guard.js';

/** The SVG children of an icon on a 24 by 24 grid, as the `lucide` package gives them. */
export type IconShape = readonly (readonly [tag: string, attributes: Readonly<Record<string, unknown>>])[];

export const ICON_ATTRIBUTES = { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' };

const SVG = 'http://www.w3.org/2000/svg';
const originals = new WeakMap<IconShape, Element>();

function create(tag: string, attributes: Readonly<Record<string, unknown>>): Element {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

function originalOf(shape: IconShape): Element {
  let original = originals.get(shape);
  if (!original) {
    originals.set(shape, (original = create('svg', ICON_ATTRIBUTES)));
    original.append(...shape.map(([tag, attributes]) => create(tag, attributes)));
  }
  return original;
}

export const iconElement = (shape: IconShape): Element => originalOf(shape).cloneNode(true) as Element;

/** A decorative icon, for use in a template. */
export const icon = (shape: IconShape): unknown => guard([shape], () => iconElement(shape));
