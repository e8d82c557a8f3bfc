import { ts } from '@custom-elements-manifest/analyzer/index.js';
import { create } from '@custom-elements-manifest/analyzer/src/create.js';
import type { Attribute, ClassMember, CssCustomProperty, JavaScriptModule, Package } from 'custom-elements-manifest';
import type { LitElement } from 'lit';
import { elementsOf, MANIFEST, type DescribedElement } from './described-element.js';
import { itemReference, ITEMS_ENTRY } from './item-reference.js';
import { asJson, entries, filesIn, load, publicTags, read, tagFolders, type Files } from './project.js';
import { programOf, propertyTypes, type TypeOfProperty } from './property-types.js';
import { reference } from './reference.js';
import { staticCss } from './static-css.js';
import { readTokens } from './tokens.js';

const sourceOf = (tag: string): string => `components/${tagFolders.get(tag)}/${tag}.ts`;

/** Keeps what a user may rely on: attributes, and the public members that are documented. */
async function publicPart(element: DescribedElement, typeOf: TypeOfProperty): Promise<DescribedElement> {
  const source = sourceOf(element.tagName);
  // The class itself is asked, because the analyzer cannot follow options that are shared or spread.
  const elementClass = (await load<typeof LitElement>(source))[element.name];
  if (!elementClass) throw new Error(`${source} does not export ${element.name}.`);

  const attributes: Attribute[] = [];
  const members: ClassMember[] = [];
  for (const { inheritedFrom: _, ...member } of element.members ?? []) {
    const { name, privacy = 'public', description } = member;
    if (privacy !== 'public' || member.static || name.startsWith('#')) continue;
    const { attribute, reflect } = elementClass.elementProperties.get(name) ?? { attribute: false };
    if (!description && attribute === false) continue;
    if (member.kind === 'method') {
      members.push(member);
      continue;
    }
    const type = { text: typeOf(source, element.name, name) ?? 'unknown' };
    const attributeName = typeof attribute === 'string' ? attribute : name.toLowerCase();
    members.push({ ...member, type, ...(attribute !== false && { attribute: attributeName, reflects: reflect }) });
    if (attribute !== false) {
      attributes.push({ name: attributeName, fieldName: name, type, default: member.default, description });
    }
  }
  const events = element.events?.filter(({ name }) => name?.startsWith('tb-'));
  // Base classes are not part of the contract, so what they give is listed as the element's own.
  return { ...element, superclass: { name: 'LitElement', package: 'lit' }, members, attributes, events };
}

/** Tokens inherit, so the root lists them all. */
function withTokens(element: DescribedElement, tokens: readonly CssCustomProperty[]): DescribedElement {
  const own = (element.cssProperties ?? []).map((property) => ({
    ...tokens.find(({ name }) => name === property.name),
    ...property,
  }));
  const rest = element.tagName === 'tool-transcript' ? tokens : [];
  return {
    ...element,
    cssProperties: [...own, ...rest.filter((token) => !own.some(({ name }) => name === token.name))],
  };
}

function moduleOf(element: DescribedElement): JavaScriptModule {
  const path = `dist/${tagFolders.get(element.tagName)}/index.js`;
  const declaration = { name: element.name, module: path };
  return {
    kind: 'javascript-module',
    path,
    declarations: [element],
    exports: [{ kind: 'custom-element-definition', name: element.tagName, declaration }],
  };
}

/** The entry that imports every format which has an entry of its own. */
function allFormats(): string {
  const names = [...entries.values()].flatMap((source) => /^components\/formats\/([^/]+)\//.exec(source)?.[1] ?? []);
  return `// \`npm run build\` writes this file from the exports of package.json.
/** Registers every format that is not built in. */
${names.map((name) => `export * from './${name}/index.js';\n`).join('')}`;
}

/** The committed files that are generated, as the source gives them now. */
export async function manifestFiles(): Promise<Files> {
  const modules = filesIn('components', /^components\/(payloads|elements|views)\/.*(?<!index|styles)\.ts$/).map(
    (path) => ts.createSourceFile(path, read(path), ts.ScriptTarget.ES2022, true),
  );
  const found = elementsOf(create({ modules }));
  const program = programOf([...publicTags.map(sourceOf), ITEMS_ENTRY]);
  const typeOf = propertyTypes(program);
  const tokens = await readTokens();
  const elements: DescribedElement[] = [];
  for (const tag of publicTags) {
    const element = found.find(({ tagName }) => tagName === tag);
    if (!element) throw new Error(`package.json has an entry for ${tag}, but no class has that @tagname.`);
    elements.push(withTokens(await publicPart(element, typeOf), tokens));
  }
  return {
    [MANIFEST]: asJson({ schemaVersion: '2.1.0', modules: elements.map(moduleOf) } satisfies Package),
    'components/formats/all.ts': allFormats(),
    'themes/static.css': await staticCss(),
    'docs/elements.md': reference(elements, tokens),
    'docs/items.md': itemReference(program),
  };
}
