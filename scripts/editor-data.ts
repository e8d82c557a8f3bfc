import type { Attribute } from 'custom-elements-manifest';
import type { DescribedElement } from './described-element.js';
import { asJson, type Files } from './project.js';

const markdown = (value = ''): object => ({ kind: 'markdown', value });

function attributeData({ name, description, type }: Attribute): object {
  const values = [...(type?.text ?? '').matchAll(/'([^']*)'/g)].flatMap(([, value]) => (value ? { name: value } : []));
  // "v" is the format's name for an attribute that takes no value.
  return { name, description: markdown(description), ...(type?.text === 'boolean' ? { valueSet: 'v' } : { values }) };
}

/** Completions for HTML and CSS, in the custom data format of VS Code and its language servers. */
export function editorData(elements: readonly DescribedElement[]): Files {
  const tags = elements.map(({ tagName, description, attributes = [] }) => ({
    name: tagName,
    description: markdown(description),
    attributes: attributes.map(attributeData),
  }));
  const tokens = new Map(elements.flatMap(({ cssProperties = [] }) => cssProperties.map((one) => [one.name, one])));
  const properties = [...tokens.values()].map(({ name, description = '', default: fallback }) => ({
    name,
    description: markdown(fallback ? `${description}\n\nDefault: \`${fallback}\`` : description),
  }));
  return {
    'dist/html-data.json': asJson({ version: 1.1, tags }),
    'dist/css-data.json': asJson({ version: 1.1, properties }),
  };
}
