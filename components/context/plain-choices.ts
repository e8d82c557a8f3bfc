/** What an element finds of the plain form that a server wrote into it, which the reader may have used. */
import type { Choices } from './choices.js';

export function plainFormsIn(host: Element): Element[] {
  const forms: Element[] = [];
  for (let child = host.firstElementChild; child; child = child.nextElementSibling)
    if (child.slot === 'static' && child.classList.contains('tb-plain')) forms.push(child);
  return forms;
}

/** The key of the choice to see all of the long texts in a call's body. */
export const restKeyOf = (callId: string): string => `rest:${callId}`;

/** The key of the choice to see all of a subagent's prompt. */
export const promptKeyOf = (callId: string): string => `prompt:${callId}`;

/** The key of the choice to see all of a turn's changed files. */
export const filesKeyOf = (id: string): string => `all:${id}`;

/** The key of the choice to open a branch of the data in a call's body. */
export const branchKeyOf = (callId: string, path: readonly string[]): string =>
  `branch:${JSON.stringify([callId, ...path])}`;

/** Each fold names the key of its choice, and `data-open` says how it was when it was written or last taken over. */
export function takeOverChoices(host: Element, choices: Choices): void {
  for (const form of plainFormsIn(host)) {
    for (const fold of form.querySelectorAll<HTMLDetailsElement>('details[data-key]')) {
      if (fold.open === fold.hasAttribute('data-open')) continue;
      // A block with no id is its own key.
      choices.set(fold.dataset.key || host, fold.open);
      fold.toggleAttribute('data-open', fold.open);
    }
  }
}
