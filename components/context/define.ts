import { relinkAll } from './place.js';

/** Registers a tag, unless another copy of the library already has. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (typeof customElements === 'undefined' || customElements.get(tag)) return;
  customElements.define(tag, element);
  relinkAll();
}
