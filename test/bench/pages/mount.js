import './base.css';
import { Transcript } from 'tool-blocks';

export const app = document.getElementById('app');

export const root = (attributes, content) =>
  `<tool-transcript ${attributes} style="height: 100vh; max-width: 768px; margin: auto">${content}</tool-transcript>`;

/** Returns the feed's transcript. `throttle="0"` makes it paint every frame, as the peers do. */
export function mountFeed(attributes = '') {
  app.innerHTML = root(`follow ${attributes}`, '<transcript-feed throttle="0"></transcript-feed>');
  return (app.querySelector('transcript-feed').transcript = new Transcript());
}
