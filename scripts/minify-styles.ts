import { transformSync } from 'esbuild';
import ts from 'typescript';

const PLACEHOLDER = /@placeholder-(\d+);?|\[placeholder-(\d+)\]|var\(--placeholder-(\d+)\)/g;

/** Valid CSS in the place of an interpolation: a rule where it stands alone between rules, a selector, or a value. */
function placeholder(index: number, before: string, after: string): string {
  const followsRule = /(?:^|\}|@placeholder-\d+;)(?:\s|\/\*[^]*?\*\/)*$/.test(
    before.slice(Math.max(0, before.lastIndexOf('}'))),
  );
  if (followsRule && /^ *(?:\n|$)/.test(after)) return `@placeholder-${index};`;
  return /^[^;}]*\{/.test(after) ? `[placeholder-${index}]` : `var(--placeholder-${index})`;
}

function withPlaceholders({ head, templateSpans }: ts.TemplateExpression): string {
  const texts = templateSpans.map(({ literal }) => literal.text);
  return texts.reduce(
    (sheet, text, index) => sheet + placeholder(index, sheet, texts.slice(index).join('x')) + text,
    head.text,
  );
}

function minified(template: ts.TemplateLiteral): string | undefined {
  const spans = ts.isTemplateExpression(template) ? template.templateSpans : [];
  const sheet = ts.isTemplateExpression(template) ? withPlaceholders(template) : template.text;
  // A template with no block in it is a single value.
  if (!sheet.includes('{')) return undefined;
  const { code, warnings } = transformSync(sheet, { loader: 'css', minifyWhitespace: true, charset: 'utf8' });
  if (warnings[0]) throw new Error(`A style sheet has a fault: ${warnings[0].text}: ${warnings[0].location?.lineText}`);
  const restore = (_: string, rule?: string, selector?: string, value?: string): string =>
    `\${${spans[Number(rule ?? selector ?? value)]?.expression.getText()}}`;
  return `\`${code.trim().replaceAll('\\', '\\\\').replace(PLACEHOLDER, restore)}\``;
}

/** Minifies the `css` templates of a module. No bundler would, since to it they are strings. */
export function minifyStyles(source: string): string {
  if (!source.includes('css')) return source;
  const templates: ts.TemplateLiteral[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isTaggedTemplateExpression(node) && node.tag.getText() === 'css') templates.push(node.template);
    else node.forEachChild(visit);
  };
  visit(ts.createSourceFile('module.ts', source, ts.ScriptTarget.Latest, true));
  return templates.reduceRight(
    (text, template) =>
      text.slice(0, template.getStart()) + (minified(template) ?? template.getText()) + text.slice(template.end),
    source,
  );
}
