import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { ReactNode } from 'react';
import { createRoot, type Root } from 'react-dom/client';

class Island extends AsyncDirective {
  readonly #container = document.createElement('div');
  #root?: Root;
  #content: ReactNode;

  render(content: ReactNode) {
    this.#content = content;
    if (this.isConnected) this.reconnected();
    return this.#container;
  }

  override reconnected() {
    (this.#root ??= createRoot(this.#container)).render(this.#content);
  }

  override disconnected() {
    // A call that is only being moved is back by then, and keeps its state.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#root?.unmount();
      this.#root = undefined;
    });
  }
}

/** Shows React content in a renderer's Lit template. */
export const island = directive(Island);
