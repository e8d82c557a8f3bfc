import { controls } from './en/controls.js';
import { payloads } from './en/payloads.js';
import { rows } from './en/rows.js';
import { sentences } from './en/sentences.js';
import type { Phrase } from './wording.js';

// A page may load two copies of the library. The tags belong to the first, and must say the strings of both.
const shared = globalThis as unknown as Record<symbol, Partial<Record<string, Phrase>> | undefined>;

/** The English strings that are loaded. Those of a run's rows always are. */
export const english = (shared[Symbol.for('tool-blocks.english')] ??= {});

addEnglish({ ...sentences, ...controls, ...payloads, ...rows });

/** Loads the strings of another area. Each module that says one of them imports the area's file. */
export function addEnglish<Area extends Record<string, Phrase>>(area: Area): Area {
  Object.assign(english, area);
  return area;
}
