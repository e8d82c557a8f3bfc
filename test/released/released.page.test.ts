/** What each release offered and stored must keep working. Its folder here is never rewritten. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import ts from 'typescript';
import { Transcript } from '../../components/headless.js';
import { readElements } from '../../scripts/described-element.js';
import { filesIn, read, root } from '../../scripts/project.js';
import { openMarkup } from '../support/page.js';

const { exports, bin } = JSON.parse(read('package.json'));
const TYPED_ENTRIES = ['.', './transcript', './html', './react', './vue'];

function* declaredNames() {
  const fileOf = (entry) => join(root, exports[entry].replace(/\.js$/, '.d.ts'));
  const program = ts.createProgram(TYPED_ENTRIES.map(fileOf), { module: ts.ModuleKind.NodeNext, skipLibCheck: true });
  const checker = program.getTypeChecker();
  for (const entry of TYPED_ENTRIES) {
    for (const symbol of checker.getExportsOfModule(
      checker.getSymbolAtLocation(program.getSourceFile(fileOf(entry))),
    )) {
      yield `export tool-blocks${entry.slice(1)} ${symbol.name}`;
      const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      for (const { name } of checker.getDeclaredTypeOfSymbol(target).getProperties())
        yield `member ${symbol.name}.${name}`;
    }
  }
}

function* presentNames() {
  yield* Object.keys(exports).map((entry) => `entry ${entry}`);
  yield* declaredNames();
  yield* readdirSync(join(root, 'themes')).map((theme) => `theme ${theme}`);
  const help = execFileSync(process.execPath, [join(root, bin['tool-blocks']), '--help'], { encoding: 'utf8' });
  yield* help.match(/--[a-z-]+/g).map((flag) => `flag ${flag}`);
  for (const element of readElements()) {
    for (const list of ['attributes', 'members', 'events', 'slots', 'cssParts', 'cssStates']) {
      for (const { name } of element[list] ?? []) yield `${list} ${element.tagName} ${name}`;
    }
    for (const { name } of element.cssProperties ?? []) yield `token ${name}`;
  }
}

/** `now`, without the fields that `then` did not have. */
function trimmedTo(then, now) {
  if (typeof then !== 'object' || then === null || typeof now !== 'object' || now === null) return now;
  if (Array.isArray(now)) return now.map((each, index) => trimmedTo(then[index], each));
  return Object.fromEntries(Object.keys(then).map((key) => [key, trimmedTo(then[key], now[key])]));
}

const inReleases = (pattern) => filesIn('test/released', pattern);

describe('what was released', () => {
  for (const file of inReleases(/names\.txt$/)) {
    it(`${file}: every name is still there`, () => {
      const present = new Set(presentNames());
      const released = read(file).split('\n').filter(Boolean);
      assert.deepEqual(
        released.filter((name) => !present.has(name)),
        [],
      );
    });
  }

  for (const file of inReleases(/\.saved\.json$/)) {
    it(`${file} opens whole`, async () => {
      const transcript = new Transcript();
      await transcript.read(read(file));
      const items = JSON.parse(read(file.replace('.saved', '.items')));
      assert.deepEqual(trimmedTo(items, transcript.items), items);
      assert.deepEqual(transcript.problems, []);
    });
  }

  for (const file of inReleases(/\.html$/)) {
    it(`${file} draws every call, and what it means`, async () => {
      const { page, errors } = await openMarkup(read(file).replace('<tool-transcript', '$& fold="full"'));
      const calls = read(file).match(/<tool-call\s/g).length;
      await page.locator('tool-call [part=body]').first().waitFor();
      const drawn = await page
        .locator('tool-call')
        .evaluateAll((all) =>
          all.map((call) => [call.name, call.shadowRoot.querySelector('[part=label]').textContent]),
        );
      assert.equal(drawn.length, calls);
      assert.deepEqual(
        drawn.filter(([name, label]) => name === 'Bash' && !/^R[au]n/.test(label)),
        [],
      );
      assert.deepEqual([errors, await page.locator('tool-result:state(unmatched)').count()], [[], 0]);
    });
  }

  it("the toolbar's stored settings of version 1 are taken up", async () => {
    const { page } = await openMarkup(
      '<tool-transcript><transcript-toolbar storage-key="app"></transcript-toolbar></tool-transcript>',
    );
    await page.evaluate(() =>
      localStorage.setItem('app', '{"version":1,"fold":"line","hide":"thinking notices","show":""}'),
    );
    await page.reload();
    await page.locator('tool-transcript[fold=line][hide="thinking notices"]').waitFor({ state: 'attached' });
  });
});
