import { controls } from './en/controls.js';
import { payloads } from './en/payloads.js';
import { rows } from './en/rows.js';
import { sentences } from './en/sentences.js';
import type { Phrase } from './wording.js';

/** The English strings that are loaded. Those of a run's rows always are. */
export const english: Partial<Record<string, Phrase>> = { ...sentences, ...controls, ...payloads, ...rows };

/** Loads the strings of another area. Each module that says one of them imports the area's file. */
export function addEnglish<Area extends Record<string, Phrase>>(area: Area): Area {
  Object.assign(english, area);
  return area;
}
