import type { Strings } from './languages.js';
import { apps } from './zh/apps.js';
import { composer } from './zh/composer.js';
import { controls } from './zh/controls.js';
import { forms } from './zh/forms.js';
import { payloads } from './zh/payloads.js';
import { review } from './zh/review.js';
import { rows } from './zh/rows.js';
import { sentences } from './zh/sentences.js';
import { sessions } from './zh/sessions.js';
import { toolbar } from './zh/toolbar.js';
import { viewer } from './zh/viewer.js';
import { views } from './zh/views.js';

export const chinese: Strings = {
  ...sentences,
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
