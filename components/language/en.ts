import { apps } from './en/apps.js';
import { composer } from './en/composer.js';
import { controls } from './en/controls.js';
import { forms } from './en/forms.js';
import { payloads } from './en/payloads.js';
import { review } from './en/review.js';
import { rows } from './en/rows.js';
import { sessions } from './en/sessions.js';
import { toolbar } from './en/toolbar.js';
import { viewer } from './en/viewer.js';
import { views } from './en/views.js';

/** All that the elements and the exports say. Import only its type: a page needs just the areas that it draws. */
export const labels = {
  ...apps,
  ...composer,
  ...controls,
  ...forms,
  ...payloads,
  ...review,
  ...rows,
  ...sessions,
  ...toolbar,
  ...viewer,
  ...views,
};
