import { apps } from './en/apps.js';
import { composer } from './en/composer.js';
import { controls } from './en/controls.js';
import { payloads } from './en/payloads.js';
import { review } from './en/review.js';
import { rows } from './en/rows.js';
import { sessions } from './en/sessions.js';
import { viewer } from './en/viewer.js';
import { views } from './en/views.js';

/** What the elements and the exports say. */
export const labels = {
  ...apps,
  ...composer,
  ...controls,
  ...payloads,
  ...review,
  ...rows,
  ...sessions,
  ...viewer,
  ...views,
};
