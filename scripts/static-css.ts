/** Makes `themes/static.css` from the elements' own style sheets, so that a plain form cannot come to look different. */
import { transformSync } from 'esbuild';
import type { CSSResult, CSSResultGroup } from 'lit';
import { tagStyles } from '../components/html/tags.styles.js';
import { PLAIN_TAGS } from '../components/plain/form.js';
import { plainStyles } from '../components/plain/plain.styles.js';
import { filesIn, read } from './project.js';

/** A page's own rules, such as a reset or a `.row`, must not reach into a plain form. Reverting would lose a list's `start`. */
const RESET = `:where(:not(svg, svg *, ol)) { all: revert; }
:where(ol) { margin: revert; padding: revert; list-style: revert; }
:where(svg) { display: revert; vertical-align: revert; }`;

/** Nothing moves without script, and the names of animations would be shared with the page. */
const KEYFRAMES = /@keyframes [\w-]+\s*\{(?:[^{}]*\{[^{}]*\})*\s*\}/g;

/** A plain form has no custom states, and Turbopack refuses a style sheet that names one. */
const STATE = /:state\([\w-]+\)/g;

/** Outside this condition, Lightning CSS in Vite and Turbopack turns `light-dark()` into variables that nothing sets. */
const WITH_COLOURS = '@supports (color: light-dark(red, blue))';

/** As in a shadow root, the rules stop at the next plain form. The id only makes them win over the page's. */
function scoped(root: string, sheet: string): string {
  const rules = sheet
    .replace(KEYFRAMES, '')
    .replace(STATE, ':not(*)')
    .replace(/:host\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)|:host/g, (_, test?: string) =>
      test ? `&:is(${test})` : '&',
    );
  return `@scope (${root}) to (.tb-plain) { :scope:not(#tb) { ${rules} } }`;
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
  const sheets = [...tagsBySheet].map(([sheet, tags]) =>
    scoped(tags.map((tag) => `.tb-plain[data-tag="${tag}"]`).join(), sheet.cssText),
  );
  const parts = [
    read('components/html/first-exports.css'),
    tagStyles.cssText,
    scoped('.tb-plain', RESET),
    ...sheets,
    scoped('.tb-plain', plainStyles.cssText),
  ];
  const minified = parts.map(
    (part) => transformSync(part, { loader: 'css', minifyWhitespace: true, charset: 'utf8' }).code,
  );
  return `/* \`npm run build\` writes this file. It draws a run before the script loads, and without it. */\n${WITH_COLOURS}{\n${minified.join('')}}\n`;
}
