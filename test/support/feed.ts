import { fixture } from '@open-wc/testing';
import { Transcript } from '../../components/index.js';
import { find, settle, visibleText } from './dom.js';

export async function draw(markup) {
  const element = await fixture(markup);
  await settle();
  return element;
}

/** A root with a toolbar and a feed, which has been given these events. */
export async function openFeed(events = [], { root = '', feed = 'throttle="0"' } = {}) {
  const element = await fixture(
    `<tool-transcript ${root}><transcript-toolbar></transcript-toolbar><transcript-feed ${feed}></transcript-feed></tool-transcript>`,
  );
  const transcript = new Transcript();
  const push = async (...more) => {
    transcript.push(more.flat(2));
    await settle();
    await filled(element.lastElementChild);
  };
  element.lastElementChild.transcript = transcript;
  await push([...events]);
  const callOf = (id) => element.querySelector(`[call-id="${id}"]`);
  return {
    root: element,
    toolbar: element.firstElementChild,
    feed: element.lastElementChild,
    transcript,
    push,
    callOf,
  };
}

/** Waits for the rows beyond the screen, which are drawn in slices. */
export const filled = (feed) => until(() => !feed.matches(':state(filling)'));

/** The innermost stand-in whose own text has these words. */
export const standInOf = (root, words) =>
  [...root.querySelectorAll('[data-stand-in]')].find(({ shadowRoot }) =>
    new RegExp(`\\b${words}\\b`).test(shadowRoot.textContent),
  );

export const rowOf = (block) => find(block, '[part~=row]');
export const rowText = (block) => visibleText(rowOf(block));
export const isOpen = (block) => rowOf(block).getAttribute('aria-expanded') === 'true';

export async function toggle(block) {
  rowOf(block).click();
  await settle();
}

/** Waits for something that takes an unknown number of frames. */
export async function until(holds) {
  for (let frames = 0; !holds(); frames++) {
    if (frames > 600) throw new Error(`Never true: ${holds}`);
    await settle(1);
  }
}
