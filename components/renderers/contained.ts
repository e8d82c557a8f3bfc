import { render, type RootPart } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { attempt } from './registry.js';
import type { ToolRenderer } from './renderer.js';

/** A template can throw while it is written to the DOM, after its renderer has returned, so it gets a root of its own. */
class Contained extends AsyncDirective {
  #box?: HTMLElement;
  #root?: RootPart;

  render(renderer: ToolRenderer, detail: unknown, fallback: () => unknown): unknown {
    const box = (this.#box ??= document.createElement('div'));
    this.#root = attempt(renderer, () => render(detail, box));
    if (this.#root) return box;
    this.#box = undefined;
    return fallback();
  }

  protected override disconnected(): void {
    this.#root?.setConnected(false);
  }

  protected override reconnected(): void {
    this.#root?.setConnected(true);
  }
}

export const contained = directive(Contained);
