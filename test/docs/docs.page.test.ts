/** Runs the manual's HTML and JavaScript. The package tests type-check its TypeScript. */
import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { it } from 'node:test';
import { entries, filesIn, read } from '../../scripts/project.js';
import { recording } from '../support/model.js';
import { networkQuiet } from '../support/network.js';
import { documentWith, openPage, root, serve } from '../support/page.js';

const alias = Object.fromEntries([...entries].map(([name, source]) => [name, join(root, source)]));
const CALLS =
  '<tool-call name="run_sql" fold="full"></tool-call><tool-call name="get_weather" fold="full"></tool-call><transcript-feed></transcript-feed>';

const FILES = ['README.md', ...filesIn('docs', /\.md$/)];

const examplesIn = (file) =>
  [...read(file).matchAll(/^```(html|js)\n(.*?)^```/gms)].map(([, language, code], index) => ({
    name: `${basename(file, '.md')}-${index + 1}`,
    language,
    code,
  }));

/** The scripts are bundled in one pass, and share the library's chunks. */
async function bundleScripts() {
  const scripts = FILES.flatMap(examplesIn).filter(({ language }) => language === 'js');
  const sources = new Map(scripts.map(({ name, code }) => [`example:${name}`, code]));
  const fromManual = ({ onResolve, onLoad }) => {
    onResolve({ filter: /^example:/ }, ({ path }) => ({ path, namespace: 'example' }));
    onLoad({ filter: /^/, namespace: 'example' }, ({ path }) => ({
      contents: `console.assert = (holds) => { if (!holds) throw new Error('Untrue'); };\n${sources.get(path)}\nwindow.finished = true;`,
      resolveDir: root,
    }));
  };
  const { outputFiles } = await build({
    entryPoints: scripts.map(({ name }) => ({ in: `example:${name}`, out: name })),
    plugins: [{ name: 'from-manual', setup: fromManual }],
    alias,
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: 'out',
    write: false,
  });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text]));
}

const bundles = await bundleScripts();

for (const file of FILES) {
  const text = read(file);

  it(`${file} links only to files that exist`, () => {
    const targets = [...text.replaceAll(/```[^]*?```|`[^`\n]*`/g, '').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(
      ([, target]) => target,
    );
    assert.deepEqual(
      targets.filter((target) => !existsSync(join(root, dirname(file), target))),
      [],
    );
  });

  examplesIn(file).forEach(({ name, language, code }, index) => {
    it(`${file}: example ${index + 1} runs`, async () => {
      const body =
        language === 'html'
          ? code.replaceAll('node_modules/tool-blocks/', '/')
          : `${CALLS}<script type="module" src="/${name}.js"></script>`;
      const site = await serve({
        '/': documentWith(body),
        ...bundles,
        '/run.jsonl': recording('retry.stream.jsonl'),
      });
      const { page, errors, warnings } = await openPage(site.url);
      await networkQuiet(page);
      assert.deepEqual([...errors, ...warnings], []);
      if (language === 'js') await page.waitForFunction('window.finished');
      else assert.equal(await page.locator(':not(:defined), tool-result:state(unmatched), [role=alert]').count(), 0);
      await page.locator('[part=row], [part=body], [part=payload]').first().waitFor();
    });
  });
}
