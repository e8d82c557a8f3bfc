import { AsyncDirective, directive } from 'lit/async-directive.js';
import { cloneVNode, render, type VNode } from 'vue';

class Island extends AsyncDirective {
  readonly #container = document.createElement('div');
  #content!: VNode;

  render(content: VNode) {
    this.#content = content;
    if (this.isConnected) this.reconnected();
    return this.#container;
  }

  override reconnected() {
    render(cloneVNode(this.#content), this.#container);
  }

  override disconnected() {
    // A call that is only being moved is back by then, and keeps its state.
    queueMicrotask(() => this.isConnected || render(null, this.#container));
  }
}

/** Shows Vue content in a renderer's Lit template. */
export const island = directive(Island);
