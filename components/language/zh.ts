import type { Strings } from './languages.js';
import { apps } from './zh/apps.js';
import { composer } from './zh/composer.js';
import { controls } from './zh/controls.js';
import { payloads } from './zh/payloads.js';
import { review } from './zh/review.js';
import { rows } from './zh/rows.js';
import { sentences } from './zh/sentences.js';
import { sessions } from './zh/sessions.js';
import { viewer } from './zh/viewer.js';
import { views } from './zh/views.js';

export const chinese: Strings = {
  ...sentences,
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
