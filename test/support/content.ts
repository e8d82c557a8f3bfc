import { find, findAll, settle } from './dom.js';
import { draw } from './feed.js';

/** The element of `markup`, drawn with these properties. */
export async function showing(markup, properties) {
  const element = Object.assign(await draw(markup), properties);
  await settle();
  return element;
}

export const markdown = (content, streaming = false) =>
  showing('<tool-markdown></tool-markdown>', { content, streaming });

export const textsOf = (root, selector) => findAll(root, selector).map((each) => each.textContent);

/** What the last copy button under `root` would copy. */
export const copiedFrom = (root) => findAll(root, 'tool-copy').at(-1).text();

/** Streams `text` a character at a time, and calls `check` with the element after each. */
export async function stream(text, check = () => {}) {
  const element = await markdown('', true);
  for (let length = 1; length <= text.length; length++) {
    element.content = text.slice(0, length);
    await element.updateComplete;
    check(element);
  }
  element.streaming = false;
  await settle();
  return element;
}

/** The markup that Markdown was drawn as. */
export const markupOf = (element) => find(element, '.markdown').innerHTML;
