/** Runs the manual's HTML and JavaScript. The package tests type-check its TypeScript. */
import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { it } from 'node:test';
import { entries, filesIn, read } from '../../scripts/project.js';
import { recording } from '../support/model.js';
import { documentWith, openPage, root, serve } from '../support/page.js';

const alias = Object.fromEntries([...entries].map(([name, source]) => [name, join(root, source)]));
const CALLS =
  '<tool-call name="run_sql" fold="full"></tool-call><tool-call name="get_weather" fold="full"></tool-call><transcript-feed></transcript-feed>';

async function scriptFrom(contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    alias,
    bundle: true,
    format: 'esm',
    write: false,
  });
  return `${outputFiles[0].text}\nwindow.finished = true;`;
}

for (const file of ['README.md', ...filesIn('docs', /\.md$/)]) {
  const text = read(file);

  it(`${file} links only to files that exist`, () => {
    const targets = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
    assert.deepEqual(
      targets.filter((target) => !existsSync(join(root, dirname(file), target))),
      [],
    );
  });

  [...text.matchAll(/^```(html|js)\n(.*?)^```/gms)].forEach(([, language, code], index) => {
    it(`${file}: example ${index + 1} runs`, async () => {
      const body =
        language === 'html'
          ? code.replaceAll('node_modules/tool-blocks/', '/')
          : `${CALLS}<script type="module" src="/example.js"></script>`;
      const script =
        language === 'js'
          ? await scriptFrom(`console.assert = (holds) => { if (!holds) throw new Error('Untrue'); };\n${code}`)
          : '';
      const site = await serve({
        '/': documentWith(body),
        '/example.js': script,
        '/run.jsonl': recording('retry.stream.jsonl'),
      });
      const { page, errors, warnings } = await openPage(site.url);
      await page.waitForLoadState('networkidle');
      assert.deepEqual([...errors, ...warnings], []);
      if (language === 'js') await page.waitForFunction('window.finished');
      else assert.equal(await page.locator(':not(:defined), tool-result:state(unmatched), [role=alert]').count(), 0);
      await page.locator('[part=row], [part=body]').first().waitFor();
    });
  });
}
