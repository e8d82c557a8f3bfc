import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { minifyStyles } from '../../scripts/minify-styles.js';

describe('minifying styles', () => {
  it('keeps interpolated rules and values, and the spaces that matter', () => {
    const source =
      'const a = css`\n  ${base}\n  /* why */\n  a :hover {\n    margin: ${gap(1)} calc(${x} + 1px);\n    content: "a  /* b */";\n  }\n  ${more}\n`;';
    assert.equal(
      minifyStyles(source),
      'const a = css`${base}a :hover{margin:${gap(1)} calc(${x} + 1px);content:"a  /* b */"}${more}`;',
    );
  });

  it('keeps interpolations in selectors and queries', () => {
    const source =
      'css`\n  ${row}:is(:hover, ${open}) .a,\n  .b${open} ${row} {\n    top: ${x};\n  }\n  @container (inline-size >= ${WIDE}px) {\n    ${row}${open} {\n      top: 0;\n    }\n  }\n`';
    assert.equal(
      minifyStyles(source),
      'css`${row}:is(:hover,${open}) .a,.b${open} ${row}{top:${x}}@container (inline-size >= ${WIDE}px){${row}${open}{top:0}}`',
    );
  });

  it('leaves a single value, and other templates, as they are', () => {
    const source = 'const a = css`calc(${x} * 2)`, b = html`<style> a { } </style>`;';
    assert.equal(minifyStyles(source), source);
  });

  it('refuses a sheet with a fault', () => {
    assert.throws(() => minifyStyles('css`a { color: red`'), /has a fault/);
  });
});
