import { attributeOf, propertiesOf, type DescribedElement } from './described-element.js';
import { filesIn, read, tagFolders, type Files } from './project.js';

const pascalCase = (name: string): string => name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
const lines = <T>(items: readonly T[], line: (item: T) => string): string => items.map(line).join('\n');
const comment = ({ description = '' }: { description?: string }): string =>
  `/** ${description.replaceAll('*/', '*\\/')} */`;

const writable = (element: DescribedElement): ReturnType<typeof propertiesOf> =>
  propertiesOf(element).filter(({ readonly }) => !readonly);

const nameOf = ({ tagName }: DescribedElement): string => pascalCase(tagName);
const typeOf = ({ tagName }: DescribedElement): string => `HTMLElementTagNameMap['${tagName}']`;

/** A component's declaration. The feed's is wrapped, so that its hooks take the framework's own nodes. */
function component(element: DescribedElement, type: string, value: string): string {
  const declaration =
    element.tagName === 'transcript-feed'
      ? `WithPortals<${type}> = withPortals<${type}>(${value})`
      : `${type} = ${value}`;
  return `${comment(element)}\nexport const ${nameOf(element)}: ${declaration};`;
}

/** What a tag takes, under the names of both its properties and its attributes. */
function propsOf(element: DescribedElement): string {
  const props = writable(element).flatMap((property) =>
    [...new Set([property.name, attributeOf(element, property) ?? property.name])].map(
      (name) => `  ${comment(property)}\n  '${name}'?: ${typeOf(element)}['${property.name}'] | undefined;`,
    ),
  );
  return `interface ${nameOf(element)}Props {\n${props.join('\n')}\n}`;
}

/** The modules that declare the events. No tag's own declarations need them, so they would be left out. */
const eventModules = (): string[] =>
  filesIn('components', /\.ts$/)
    .filter((path) => read(path).includes('interface GlobalEventHandlersEventMap'))
    .map((path) => path.replace(/^components/, '..').replace(/ts$/, 'js'));

const opening = (elements: readonly DescribedElement[]): string => `// Generated from custom-elements.json.
${lines(elements, ({ tagName }) => `import '../${tagFolders.get(tagName)}/index.js';`)}
${lines(eventModules(), (path) => `import '${path}';`)}

${lines(elements, propsOf)}`;

const tagListeners = (events: readonly string[]): string => `interface Listeners {
${lines(events, (name) => `  'on${name}'?: ((event: HTMLElementEventMap['${name}']) => void) | undefined;`)}
}`;

const react = (elements: readonly DescribedElement[], events: readonly string[]): string => `'use client';

${opening(elements)}

import type { EventName, ReactWebComponent } from '@lit/react';
import type * as React from 'react';
import type { SavedTranscript } from '../model/saving.js';
import { withPortals, type WithPortals } from './with-portals.js';
import { wrapElement } from './wrap-element.js';
${lines(elements, (e) => `import { ${e.name} as ${nameOf(e)}Class } from '../${tagFolders.get(e.tagName)}/${e.tagName}.js';`)}

/** Every prop also takes \`undefined\`, for apps that set \`exactOptionalPropertyTypes\`. A transcript may be a saved one. */
type Component<Element extends HTMLElement, Props = React.ComponentProps<ReactWebComponent<Element, typeof events>>> =
  React.ForwardRefExoticComponent<{ [Name in keyof Props]: Props[Name] | (Name extends 'transcript' ? SavedTranscript : never) | undefined }>;

const events = {
${lines(events, (name) => `  on${pascalCase(name)}: '${name}' as EventName<HTMLElementEventMap['${name}']>,`)}
};

${lines(elements, (element) =>
  component(
    element,
    `Component<${typeOf(element)}>`,
    `wrapElement('${element.tagName}', ${nameOf(element)}Class, '${nameOf(element)}', events)`,
  ),
)}

${tagListeners(events)}

type Tag<Element, Props> = Omit<React.DetailedHTMLProps<React.HTMLAttributes<Element>, Element>, keyof Props> &
  Props &
  Listeners & { class?: string };

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
${lines(elements, (e) => `      ${comment(e)}\n      '${e.tagName}': Tag<${typeOf(e)}, ${nameOf(e)}Props>;`)}
    }
  }
}
`;

const vue = (elements: readonly DescribedElement[], events: readonly string[]): string => `${opening(elements)}

import type {} from 'vue';
import { withPortals, type WithPortals } from './with-portals.js';
import { wrapElement, type Tag } from './wrap-element.js';

interface Listeners {
${lines(events, (name) => `  on${pascalCase(name)}?: ((event: HTMLElementEventMap['${name}']) => void) | undefined;`)}
}

${lines(elements, (element) => {
  const props = writable(element).map(({ name, type }) => `${name}: ${type?.text === 'boolean' ? 'Boolean' : 'null'}`);
  const type = `Tag<${typeOf(element)}, ${nameOf(element)}Props & Listeners>`;
  return component(element, type, `wrapElement('${element.tagName}', { ${props.join(', ')} })`);
})}

declare module 'vue' {
  interface GlobalComponents {
${lines(elements, (element) => `    ${comment(element)}\n    '${element.tagName}': typeof ${nameOf(element)};`)}
  }
}
`;

const svelte = (elements: readonly DescribedElement[], events: readonly string[]): string => `${opening(elements)}

import type { HTMLAttributes } from 'svelte/elements';

${tagListeners(events)}

type Tag<Element extends EventTarget, Props> = Omit<HTMLAttributes<Element>, keyof Props> & Props & Listeners;

declare module 'svelte/elements' {
  interface SvelteHTMLElements {
${lines(elements, (e) => `    ${comment(e)}\n    '${e.tagName}': Tag<${typeOf(e)}, ${nameOf(e)}Props>;`)}
  }
}
`;

/** The source of the React and Vue components, and the types of the bare tags there and in Svelte. */
export function wrappers(elements: readonly DescribedElement[]): Files {
  // Events bubble, so any element may hear any of them.
  const events = [...new Set(elements.flatMap(({ events = [] }) => events.map(({ name }) => name)))];
  return {
    'components/react/elements.generated.ts': react(elements, events),
    'components/vue/elements.generated.ts': vue(elements, events),
    'components/svelte/elements.generated.ts': svelte(elements, events),
  };
}
