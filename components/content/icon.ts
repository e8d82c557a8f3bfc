import { guard } from 'lit/directives/guard.js';
import type { ElementSketch } from './sketch.js';

/** The SVG children of an icon on a 24 by 24 grid, as the `lucide` package gives them. */
export type IconShape = readonly (readonly [tag: string, attributes: Readonly<Record<string, unknown>>])[];

const SVG = 'http://www.w3.org/2000/svg';
const sketches = new WeakMap<IconShape, ElementSketch>();

function create(tag: string, attributes: Readonly<Record<string, unknown>>): Element {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** A decorative icon, for use in a sketch. */
export function iconSketch(shape: IconShape): ElementSketch {
  let known = sketches.get(shape);
  if (!known) {
    const original = create('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' });
    original.append(...shape.map(([tag, attributes]) => create(tag, attributes)));
    sketches.set(shape, (known = { tag: 'svg', original }));
  }
  return known;
}

/** A decorative icon, for use in a template. */
export const icon = (shape: IconShape): unknown => guard([shape], () => iconSketch(shape).original?.cloneNode(true));
