import type { Strings } from './languages.js';
import { composer } from './zh/composer.js';
import { controls } from './zh/controls.js';
import { payloads } from './zh/payloads.js';
import { rows } from './zh/rows.js';
import { sentences } from './zh/sentences.js';
import { views } from './zh/views.js';

export const chinese: Strings = { ...sentences, ...rows, ...payloads, ...controls, ...views, ...composer };
