import manifest from '../../custom-elements.json';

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
