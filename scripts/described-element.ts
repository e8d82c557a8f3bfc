import type { ClassField, CustomElementDeclaration, Package } from 'custom-elements-manifest';
import { read } from './project.js';

export const MANIFEST = 'custom-elements.json';

/** An element as the manifest describes it. */
export type DescribedElement = CustomElementDeclaration & { tagName: string };

export const elementsOf = ({ modules }: Package): DescribedElement[] =>
  modules
    .flatMap(({ declarations = [] }) => declarations)
    .filter((declaration): declaration is DescribedElement => 'tagName' in declaration);

/** The public elements, from the committed manifest. */
export const readElements = (): DescribedElement[] => elementsOf(JSON.parse(read(MANIFEST)) as Package);

export const propertiesOf = ({ members = [] }: DescribedElement): ClassField[] =>
  members.filter((member) => member.kind === 'field');

export const attributeOf = ({ attributes }: DescribedElement, property: ClassField): string | undefined =>
  attributes?.find(({ fieldName }) => fieldName === property.name)?.name;
