import { composer } from './en/composer.js';
import { controls } from './en/controls.js';
import { payloads } from './en/payloads.js';
import { rows } from './en/rows.js';
import { views } from './en/views.js';

/** What the elements and the exports say. */
export const labels = { ...rows, ...payloads, ...controls, ...views, ...composer };
