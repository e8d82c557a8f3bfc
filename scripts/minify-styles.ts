import { transformSync } from 'esbuild';
import ts from 'typescript';

const PLACEHOLDER = /@placeholder-(\d+);?|var\(--placeholder-(\d+)\)/g;

/** Each interpolation becomes valid CSS: a rule where it stands between rules, and otherwise a value. */
function withPlaceholders({ head, templateSpans }: ts.TemplateExpression): string {
  return templateSpans.reduce((sheet, { literal }, index) => {
    const isRule = /(?:^|\}|@placeholder-\d+;)(?:\s|\/\*[^]*?\*\/)*$/.test(
      sheet.slice(Math.max(0, sheet.lastIndexOf('}'))),
    );
    return sheet + (isRule ? `@placeholder-${index};` : `var(--placeholder-${index})`) + literal.text;
  }, head.text);
}

function minified(template: ts.TemplateLiteral): string | undefined {
  const spans = ts.isTemplateExpression(template) ? template.templateSpans : [];
  const sheet = ts.isTemplateExpression(template) ? withPlaceholders(template) : template.text;
  // A template with no block in it is a single value.
  if (!sheet.includes('{')) return undefined;
  const { code, warnings } = transformSync(sheet, { loader: 'css', minifyWhitespace: true, charset: 'utf8' });
  if (warnings[0]) throw new Error(`A style sheet has a fault: ${warnings[0].text}: ${warnings[0].location?.lineText}`);
  const restore = (_: string, rule?: string, value?: string): string =>
    `\${${spans[Number(rule ?? value)]?.expression.getText()}}`;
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
