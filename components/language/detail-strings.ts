/** The strings that are fetched with the details. */
import { addDefaults } from './languages.js';
import * as approval from './strings/approval.js';
import * as content from './strings/content.js';
import * as search from './strings/search.js';

const english = { ...content.en, ...approval.en, ...search.en };

export type DetailStrings = typeof english;

addDefaults('en', english);
