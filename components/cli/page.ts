import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { escaped } from '../export/escape.js';

const inPackage = (path: string): URL => new URL(`../../${path}`, import.meta.url);

export const packageFile = (path: string): string => readFileSync(inPackage(path), 'utf8');

export const themeNames = (): string[] =>
  readdirSync(inPackage('themes'))
    .map((file) => file.replace(/\.css$/, ''))
    .filter((name) => name !== 'static');

const PAGE_STYLES = `
:root { color-scheme: var(--tb-color-scheme, light dark); background: var(--tb-color-background, Canvas); font-family: system-ui, sans-serif; }
body { max-inline-size: 54rem; margin: 0 auto; padding: 0 0.75rem 4rem; }
`;

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** A whole document that needs no other file. */
export function pageAround(markup: string, title: string, theme: string | undefined): string {
  const styles = [PAGE_STYLES, packageFile('themes/static.css'), theme ? packageFile(`themes/${theme}.css`) : '']
    .join('')
    .replaceAll('\r', '');
  // Either of these would change where the parser thinks the script ends. They occur only in strings and patterns.
  const script = packageFile('dist/tool-blocks.js').replace(/<(?=!--|\/script)/gi, '\\x3C');
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(styles)}; img-src data: https: http:; media-src data: https: http:`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${escaped(title)}</title>
<link rel="icon" href="data:,">
<style>${styles}</style>
</head>
<body>
<main>
${markup}</main>
<script>${script}</script>
</body>
</html>
`;
}
