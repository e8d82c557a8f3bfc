import assert from 'node:assert/strict';
import { it } from 'node:test';
import { settleOutput, stripAnsi } from '../../components/text/ansi.js';

for (const [name, output, shown] of [
  ['a progress line', '10%\r99%\r\nend', '99%\nend'],
  ['a return with nothing after it', 'done\r\x1b[0m', 'done'],
  ['cursor-up', 'a: 1%\nb: 1%\n\x1b[2Aa: done\nb: done\nend', 'a: done\nb: done\nend'],
  ['one line changed among several', 'a\nb\nc\n\x1b[2A\x1b[2K\rB\r\x1b[2Bend', 'a\nB\nc\nend'],
  ['lines erased from the bottom up', 'keep\nx\ny\x1b[2K\x1b[1A\x1b[2K\x1b[Gnew', 'keep\nnew'],
  ['erasing below', 'keep\nx\ny\n\x1b[2F\x1b[Jnew', 'keep\nnew'],
  ['erase-line', 'working\x1b[2Kdone\nspinner\r\x1b[K', 'done\n'],
  ['erasing to the end, at the end', '1\r\x1b[31m\x1b[Kmatch\x1b[m\x1b[K rest', 'match rest'],
  ['cursor-up past the top', 'a\n\x1b[99Ab', 'b'],
  ['cursor-left', '10%\x1b[1000D99%', '99%'],
  ['clearing the screen', '1\rone\n\x1b[2J\x1b[Htwo', 'one\ntwo'],
  ['a backspace after a colour code', 'ab\x1b[31m\bc', 'ac'],
  ['a backspace after an emoji', 'a😀\bb👨‍👩‍👧\bce\u0301\b', 'abc'],
  ['a backspace at the start of a line', 'a\n\b\bb', 'a\nb'],
  ['an escape that is cut short', '1\r2\x1b[3', '2'],
]) {
  it(`applies ${name}`, () => assert.equal(stripAnsi(output), shown));
}

it('keeps the colour that was set before a line was written over', () => {
  assert.equal(settleOutput('\x1b[32m1%\r99%'), '\x1b[32m99%');
});
