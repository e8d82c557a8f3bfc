import { directive, Directive } from 'lit/directive.js';
import { Canvas } from '../content/sketch.js';
import type { Words } from '../language/words.js';
import { details } from './detailed-element.js';
import { isSlim, rowSketches, type RowParts } from './row-content.js';
import { moveBetweenRows } from './row-keys.js';

/** This also fetches the details while the reader is still on the way to a click. */
function onApproach(event: Event): void {
  const row = event.currentTarget as HTMLElement;
  if (details.module) return details.module.offerTooltip(row, event);
  const state = event.type === 'focus' ? ':focus' : ':hover';
  void details.fetch().then((module) => row.matches(state) && module?.offerTooltip(row, event));
}

/** Rows are most of a transcript, and a template for each optional part of one takes twice as long to draw. */
class RowDirective extends Directive {
  #canvas?: Canvas;
  #disclosure: RowParts['disclosure'];

  render(parts: RowParts, words: Words): HTMLElement {
    const { disclosure, status = '' } = parts;
    if (!this.#canvas || !disclosure !== !this.#disclosure) this.#canvas = this.#create(Boolean(disclosure));
    this.#disclosure = disclosure;
    const { element } = this.#canvas;
    const classes = `row${isSlim(parts) ? ` slim ${status}` : ''}${disclosure ? '' : ' fixed'}`;
    if (element.className !== classes) element.className = classes;
    if (disclosure && element.ariaExpanded !== String(disclosure.open)) element.ariaExpanded = String(disclosure.open);
    this.#canvas.draw(rowSketches(parts, words));
    return element;
  }

  #create(opens: boolean): Canvas {
    const canvas = new Canvas('row', opens ? 'button' : 'div');
    const row = canvas.element;
    row.setAttribute('part', 'row');
    row.addEventListener('pointerenter', onApproach);
    if (!opens) return canvas;
    row.setAttribute('type', 'button');
    row.addEventListener('click', () => this.#disclosure?.toggle());
    row.addEventListener('keydown', moveBetweenRows);
    row.addEventListener('focus', onApproach);
    return canvas;
  }
}

/** The one line that stands for a block. */
export const renderRow = directive(RowDirective);
