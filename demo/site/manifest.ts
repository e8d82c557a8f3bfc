import manifest from '../../custom-elements.json';
import { t } from './language.js';
import reference from './reference.zh.json';

export interface Described {
  name: string;
  description?: string;
  attribute?: string;
  default?: string;
  type?: { text: string };
}

export interface ElementReference extends Partial<
  Record<'members' | 'slots' | 'events' | 'cssParts' | 'cssStates' | 'cssProperties', Described[]>
> {
  tagName: string;
  description: string;
}

export const elements = manifest.modules
  .flatMap(({ declarations }) => declarations as unknown as ElementReference[])
  .filter(({ tagName }) => tagName);

export const tokens = elements.find(({ tagName }) => tagName === 'tool-transcript')?.cssProperties ?? [];

/** By the English of the source's comments, so that a translation cannot outlive what it translates. */
const CHINESE = new Map(Object.entries(reference));

export function meaningOf({ description = '' }: Described): string {
  const english = description.replace(/\s+/g, ' ');
  return t(english, CHINESE.get(english) ?? english);
}
