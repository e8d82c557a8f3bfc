/** Makes `themes/static.css` from the elements' own style sheets, so that a plain form cannot come to look different. */
import { transformSync } from 'esbuild';
import type { CSSResult, CSSResultGroup } from 'lit';
import { tagStyles } from '../components/html/tags.styles.js';
import { PLAIN_TAGS, shortName } from '../components/plain/tags.js';
import { plainStyles } from '../components/plain/plain.styles.js';
import { filesIn, read } from './project.js';

/** A page's own rules, such as a reset or a `.row`, must not reach into a plain form. Reverting would lose a list's `start`. */
const RESET = `:where(:not(svg, ol)) { all: revert; }
:where(ol) { margin: revert; padding: revert; list-style: revert; }
:where(svg) { display: revert; vertical-align: revert; }`;

/** Nothing moves without script, and the names of animations would be shared with the page. */
const KEYFRAMES = /@keyframes [\w-]+\s*\{(?:[^{}]*\{[^{}]*\})*\s*\}/g;

/** A plain form has no custom states, and Turbopack refuses a style sheet that names one. */
const STATE = /:state\([\w-]+\)/g;

/** Outside this condition, Lightning CSS in Vite and Turbopack turns `light-dark()` into variables that nothing sets. */
const WITH_COLOURS = '@supports (color: light-dark(red, blue))';

const RULE = /(?<=^|[{}])([^@{}][^{}]*)(\{[^{}]*\})/g;
const HOST = /^:host(?:\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\))?/;

const minified = (sheet: string, supported = {}): string =>
  transformSync(sheet, { loader: 'css', minifyWhitespace: true, charset: 'utf8', supported }).code.trim();

/** The selectors of a list. A comma between brackets belongs to one of them. */
function selectorsIn(list: string): string[] {
  const selectors = [''];
  let depth = 0;
  for (const character of list) {
    depth += Number(character === '(') - Number(character === ')');
    if (character === ',' && depth === 0) selectors.push('');
    else selectors[selectors.length - 1] += character;
  }
  return selectors;
}

/** A selector for the host itself, or one for what is in it, with `&` on its subject. Nothing, if it is of the other sort. */
function nested(selector: string, forHost: boolean): string[] {
  const [host = '', test] = HOST.exec(selector) ?? [];
  const condition = test ? `:is(${test})` : '';
  const rest = selector.slice(host.length);
  if (forHost || !rest) return forHost && !rest ? [`&${condition}`] : [];
  // esbuild writes `::before` with one colon.
  return [`:where(.tb-plain)${condition} ${rest.replace(/::?(?:before|after)$|::.*$|$/, '&$&')}`];
}

/**
 * A sheet for the plain forms of some tags, or of all. `@scope` would do, but Safari 26 does not apply it within a
 * `<details>`. The id only makes the rules win over the page's.
 */
function scoped(sheet: string, tags?: readonly string[]): string {
  const flat = minified(sheet.replace(KEYFRAMES, '').replace(STATE, ':not(*)'), { nesting: false });
  const rulesFor = (forHost: boolean): string =>
    flat.replace(RULE, (_, list: string, block: string) => {
      const selectors = selectorsIn(list).flatMap((selector) => nested(selector, forHost));
      return selectors.length ? selectors.join() + block : '';
    });
  const hosts = tags?.map((tag) => `[data-tag="${tag}"]`).join() ?? '*';
  const insides = tags?.map((tag) => `[data-in="${shortName(tag)}"]`).join() ?? '[data-in]';
  return `.tb-plain:where(${hosts}):not(#tb){${rulesFor(true)}}:is(${insides}):not(#tb){${rulesFor(false)}}`;
}

async function sheetsOf(tag: string): Promise<CSSResult[]> {
  const [path] = filesIn('components', new RegExp(`/${tag}/${tag}\\.ts$`));
  const module = (await import(`../${path}`)) as Record<string, { styles?: CSSResultGroup }>;
  return Object.values(module).flatMap(({ styles }) => (styles as CSSResult[] | undefined) ?? []);
}

export async function staticCss(): Promise<string> {
  const tagsBySheet = new Map<CSSResult, string[]>();
  const lists = await Promise.all(PLAIN_TAGS.map(async (tag) => ({ tag, sheets: await sheetsOf(tag) })));
  // An element's own sheet comes last in its list, and must come after the shared ones here too.
  for (let place = 0; lists.some(({ sheets }) => sheets[place]); place++) {
    for (const { tag, sheets } of lists) {
      const sheet = sheets[place];
      if (sheet) tagsBySheet.set(sheet, [...(tagsBySheet.get(sheet) ?? []), tag]);
    }
  }
  const parts = [
    read('components/html/first-exports.css'),
    tagStyles.cssText,
    scoped(RESET),
    ...[...tagsBySheet].map(([sheet, tags]) => scoped(sheet.cssText, tags)),
    scoped(plainStyles.cssText),
  ];
  const heading = '/* `npm run build` writes this file. It draws a run before the script loads, and without it. */';
  return `${heading}\n${WITH_COLOURS}{\n${parts.map((part) => minified(part)).join('\n')}\n}\n`;
}
