import './base.css';
import 'tool-blocks/tool-transcript';
import 'tool-blocks/transcript-feed';
import { Transcript } from 'tool-blocks/transcript';
import { frame } from './waiting.js';

export const app = document.getElementById('app');

export const root = (attributes, content) =>
  `<tool-transcript ${attributes} style="height: 100vh; max-width: 768px; margin: auto">${content}</tool-transcript>`;

/** Returns the feed's transcript. `throttle="0"` makes it paint every frame, as the peers do. */
export function mountFeed(attributes = '') {
  app.innerHTML = root(`follow ${attributes}`, '<transcript-feed throttle="0"></transcript-feed>');
  return (app.querySelector('transcript-feed').transcript = new Transcript());
}

/** Gives the root a toolbar, and returns the function that puts a query in its search. */
export async function addSearch() {
  const toolbar = document.createElement('transcript-toolbar');
  app.firstElementChild.prepend(toolbar);
  await frame();
  const field = toolbar.shadowRoot.querySelector('input[type=search]');
  return (query) => {
    field.value = query;
    field.dispatchEvent(new Event('input'));
  };
}
