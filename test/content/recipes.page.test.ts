/** Runs the manual's recipes, as they are written there, with the real libraries. */
import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { it } from 'node:test';
import { read } from '../../scripts/project.js';
import { documentWith, openPage, root, serve } from '../support/page.js';

/** The recipe is bundled with a second copy of the library, while the page's tags belong to the first. */
async function openWithRecipe(heading, content) {
  const [, contents] = new RegExp(`### ${heading}\n+\`\`\`js\n(.*?)\`\`\``, 's').exec(read('docs/rich-answers.md'));
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    alias: { 'tool-blocks': `${root}/components/index.ts` },
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: 'out',
    write: false,
  });
  const site = await serve({
    ...Object.fromEntries(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text])),
    '/': documentWith(`<tool-markdown>${content}</tool-markdown><script type="module" src="/stdin.js"></script>`),
  });
  return openPage(site.url);
}

it('draws a Mermaid diagram, and leaves a broken one as code', async () => {
  const { page, errors } = await openWithRecipe(
    'Mermaid',
    '```mermaid\nnonsense\n```\n```mermaid\ngraph LR\nCart --> Total\n```',
  );
  const image = page.getByRole('img', { name: /graph LR/ });
  await image.evaluate((each) => each.decode(), undefined, { timeout: 60_000 });
  assert.match(decodeURIComponent(await image.getAttribute('src')), />Cart<.*>Total</s);
  assert.deepEqual(await page.locator('tool-code .piece').allTextContents(), ['nonsense']);
  assert.deepEqual(errors, []);
});

it('colours code with Shiki, in both schemes and across pieces', async () => {
  const code = `const a = 1;\n${'a;\n'.repeat(47)}/*\n\n\nvar inside\n*/`;
  const { page, errors, warnings } = await openWithRecipe(
    'Shiki',
    `\`\`\`zig\nconst\n\`\`\`\n\`\`\`ts\n${code}\n\`\`\``,
  );
  const colourOf = (text) =>
    page
      .locator('.token', { hasText: text })
      .first()
      .evaluate((token) => getComputedStyle(token).color, undefined, { timeout: 60_000 });
  assert.equal(await colourOf('const'), 'rgb(215, 58, 73)');
  assert.equal(await colourOf('var inside'), 'rgb(106, 115, 125)');
  await page.evaluate(() => (document.documentElement.style.colorScheme = 'dark'));
  assert.equal(await colourOf('const'), 'rgb(249, 117, 131)');
  assert.deepEqual([...errors, ...warnings], []);
});
