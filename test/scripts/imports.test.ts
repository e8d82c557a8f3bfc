import assert from 'node:assert/strict';
import { posix } from 'node:path';
import { it } from 'node:test';
import ts from 'typescript';
import { filesIn, read } from '../../scripts/project.js';

/** ESLint's rule for circles passes over imports of types. */
it('no module imports itself by way of others, even for a type', () => {
  const importsOf = (path) =>
    ts
      .preProcessFile(read(path))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.') && !fileName.includes('.generated.'))
      .map(({ fileName }) => posix.join(posix.dirname(path), fileName.replace(/js$/, 'ts')));
  const done = new Set();
  const circles = [];
  const visit = (path, chain) => {
    if (chain.includes(path)) circles.push([...chain.slice(chain.indexOf(path)), path].join(' → '));
    else if (!done.has(path)) for (const next of importsOf(path)) visit(next, [...chain, path]);
    done.add(path);
  };
  for (const path of filesIn('components', /\.ts$/)) visit(path, []);
  assert.ok(done.size > 100);
  assert.deepEqual(circles, []);
});
