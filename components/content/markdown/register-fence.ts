import { render, type TemplateResult } from 'lit';
import { announceExtensions, extensions } from '../extensions.js';

type Drawn = Node | TemplateResult | undefined;

/** Draws the code of a fenced block, which is untrusted. With `undefined`, the block stays code. */
export type FenceRenderer = (code: string) => Drawn | Promise<Drawn>;

/**
 * Draws the fenced blocks of one language in Markdown, also those already on the page, and returns the function that
 * undoes it. A block shows as code until it is complete and `renderer` has answered, and stays so if that fails.
 */
export function registerFence(language: string, renderer: FenceRenderer): () => void {
  if (typeof language !== 'string' || !/^\S+$/.test(language) || typeof renderer !== 'function') {
    throw new TypeError('registerFence needs the name of a language, and a function that draws its code.');
  }
  async function fill(element: HTMLElement, code: string): Promise<void> {
    const answer = renderer(code);
    const drawn = answer instanceof Promise ? await answer : answer;
    if (drawn == null) return;
    const holder = document.createElement('div');
    render(drawn, holder);
    element.replaceChildren(holder);
  }
  const warn = (error: unknown): void =>
    console.warn(`A ${language} block could not be drawn, so it stays code.`, error);
  const fence = {
    language: language.toLowerCase(),
    draw: (element: HTMLElement, code: string): void => void fill(element, code).catch(warn),
  };
  const { fences } = extensions;
  fences.push(fence);
  announceExtensions();
  return () => {
    if (!fences.includes(fence)) return;
    fences.splice(fences.indexOf(fence), 1);
    announceExtensions();
  };
}
