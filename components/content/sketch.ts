/** Markup as plain values, which are drawn as nodes in a page and written as HTML on a server. */
import { render } from 'lit';
import { directive, Directive } from 'lit/directive.js';
import { iconElement, type IconShape } from './icon.js';

/** Like `startsWith`, which engines run letter by letter: comparing whole strings is many times faster. */
export const beginsWith = (text: string, start: string): boolean => text.slice(0, start.length) === start;

/** Lets an extension put its own drawing of `source` in place of an element's children. It is asked once. */
export interface Takeover {
  readonly draw: (element: HTMLElement, source: string) => void;
  readonly source: string;
}

/** An element to be drawn. Tags and attribute names are always ours; content supplies only text and values. */
export interface ElementSketch {
  readonly tag: string;
  readonly attributes?: Readonly<Record<string, string | undefined>>;
  readonly properties?: Readonly<Record<string, unknown>>;
  readonly children?: readonly Sketch[];
  readonly takeover?: Takeover;
  /** It is this icon. */
  readonly icon?: IconShape;
  /** Content of the app's own, in place of children. HTML leaves it out. */
  readonly template?: unknown;
}

export type Sketch = string | ElementSketch;

export const sketch = (tag: string, children?: readonly Sketch[], className?: string): ElementSketch => ({
  tag,
  children,
  attributes: className ? { class: className } : undefined,
});

export const iconSketch = (icon: IconShape): ElementSketch => ({ tag: 'svg', icon });

/** Texts that follow each other become one, so that the nodes stay the same however the text was divided. */
export function joinTexts(parts: readonly Sketch[]): Sketch[] {
  const joined: Sketch[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (typeof part === 'string' && typeof last === 'string') joined[joined.length - 1] = last + part;
    else joined.push(part);
  }
  return joined;
}

interface Drawing {
  readonly node: ChildNode;
  sketch?: Sketch;
  children?: Drawing[];
}

/** A node can be drawn again only as another sketch of the same kind. */
function isSameKind(old: Sketch | undefined, next: Sketch): boolean {
  if (typeof old !== 'object' || typeof next !== 'object') return typeof old === typeof next;
  const [was, is] = [old.takeover, next.takeover];
  // An element with a role has listeners, which another sketch would not take off.
  if (old.attributes?.role !== next.attributes?.role) return false;
  if (old.icon !== next.icon || !old.template !== !next.template) return false;
  return old.tag === next.tag && was?.draw === is?.draw && was?.source === is?.source;
}

function nodeFor(drawn: Sketch): ChildNode {
  if (typeof drawn === 'string') return new Text(drawn);
  return drawn.icon ? iconElement(drawn.icon) : document.createElement(drawn.tag);
}

/** Changes only the end that differs. Assigning all of the text would clear a selection inside it. */
function redrawText(node: Text, old: string, text: string): void {
  let same = 0;
  if (beginsWith(text, old)) same = old.length;
  else while (old[same] === text[same]) same++;
  node.replaceData(same, old.length - same, text.slice(same));
}

function redrawElement(drawing: Drawing, next: ElementSketch): void {
  const { attributes, properties, children, takeover, template } = next;
  const element = drawing.node as HTMLElement;
  const old = (drawing.sketch as ElementSketch | undefined)?.attributes;
  for (const name in old && attributes ? { ...old, ...attributes } : (old ?? attributes)) {
    const value = attributes?.[name];
    if (value === old?.[name]) continue;
    // A Content-Security-Policy forbids the style attribute, but not the CSSOM.
    if (name === 'style') element.style.cssText = value ?? '';
    else if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  if (properties) Object.assign(element, properties);
  if (template) render(template, element);
  else if (children || drawing.children) redraw(element, (drawing.children ??= []), children ?? []);
  if (!drawing.sketch) takeover?.draw(element, takeover.source);
}

/** Gives the old drawing, brought up to date, or else a new one. */
function draw(next: Sketch, old?: Drawing): Drawing {
  if (old?.sketch === next) return old;
  const drawing: Drawing = old && isSameKind(old.sketch, next) ? old : { node: nodeFor(next) };
  if (typeof next !== 'string') redrawElement(drawing, next);
  else if (drawing === old) redrawText(drawing.node as Text, old.sketch as string, next);
  drawing.sketch = next;
  return drawing;
}

function redraw(parent: Element, drawings: Drawing[], sketches: readonly Sketch[]): void {
  sketches.forEach((next, index) => {
    const old = drawings[index];
    const drawing = (drawings[index] = draw(next, old));
    if (!old) parent.append(drawing.node);
    else if (drawing !== old) old.node.replaceWith(drawing.node);
  });
  while (drawings.length > sketches.length) drawings.pop()?.node.remove();
}

/**
 * An element whose children follow a list of sketches. Unlike a template, it appends to text that grows, so a
 * selection survives streaming, and it passes over a sketch that it has already drawn.
 */
export class SketchedElement {
  readonly element: HTMLElement;
  readonly #drawings: Drawing[] = [];

  constructor(className: string) {
    this.element = document.createElement('div');
    this.element.className = className;
  }

  draw(sketches: readonly Sketch[]): void {
    redraw(this.element, this.#drawings, sketches);
  }
}

export const nodeOf = (drawn: Sketch): ChildNode => draw(drawn).node;

class Sketched extends Directive {
  #drawing?: Drawing;

  render(drawn: Sketch): unknown {
    return (this.#drawing = draw(drawn, this.#drawing)).node;
  }
}

/** Draws a sketch in a template. */
export const sketched = directive(Sketched);
