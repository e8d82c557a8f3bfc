import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { Transcript } from '../../components/headless.js';
import { say } from '../support/events.js';
import { outline, read } from '../support/model.js';

const [one, two] = ['One', 'Two'].map((text) => JSON.stringify(say(text)));
const bytewise = (text) => [...Buffer.from(text)].map((byte) => Uint8Array.of(byte));

function deferred() {
  let resolve;
  const promise = new Promise((done) => (resolve = done));
  return { promise, resolve };
}

describe('server-sent events', () => {
  for (const end of ['\n', '\r\n', '\r']) {
    it(`keep their line numbers when lines end in ${JSON.stringify(end)}`, async () => {
      const text = [`data: ${one}`, '', 'data: nonsense', '', 'event: message', `data:${two}`].join(end);
      for (const source of [text, bytewise(text)]) {
        const transcript = await read(source);
        assert.deepEqual(outline(transcript), ['assistant: One', 'assistant: Two']);
        assert.deepEqual(transcript.problems, [{ line: 3, message: 'It is not valid JSON. It begins "nonsense".' }]);
      }
    });
  }

  it('may have keep-alives, data over several lines, and no blank lines', async () => {
    const spread = JSON.stringify(say('Two'), null, 1).replace(/^/gm, 'data: ');
    const transcript = await read(
      `data: ${one}\nevent: ping\ndata: 1700000000\n\ndata: keep-alive\n\n: hi\n${spread}\n\ndata: [DONE]\n`,
    );
    assert.deepEqual([outline(transcript), transcript.problems], [['assistant: One', 'assistant: Two'], []]);
  });

  for (const error of [
    'event: error\ndata: {"message":"Upstream closed"}',
    'event: error\ndata: {"error":{"message":"Upstream closed"}}',
    'event: error\ndata: Upstream closed',
    'data: "Upstream closed"\nevent: error',
  ]) {
    it(`tell an error once: ${JSON.stringify(error)}`, async () => {
      const text = `data: ${one}\n\n${error}\n\n`;
      const transcript = await read(text, text);
      assert.deepEqual([outline(transcript), transcript.problems], [['assistant: One', '(error) Upstream closed'], []]);
    });
  }
});

describe('a file that cannot be read gets its true cause', () => {
  const files = [
    [gzipSync(`${one}\n${two}\n`), /gzip.*Unpack/],
    [Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), /PNG image/],
    [Buffer.from('7f454c4602010100000000ff0a00', 'hex'), /binary file/],
    [Buffer.from(`\uFEFF${one}\n`, 'utf16le'), /UTF-16.*UTF-8/],
    [Buffer.from(`2026-01-05T10:00:00Z ${one}\n`), /Line 1.*a timestamp: "2026-01-05T10:00:00Z \{/],
    [Buffer.from('{\n  "cost": NaN\n}'), /not valid JSON: .*NaN/s],
    [Buffer.from(`[10:00:00] ${one}\n`), /a timestamp: "\[10:00:00\]/],
    [Buffer.from(`\x1b[32m${one}\x1b[0m\n`), /colour codes: "\\u001b\[32m/],
  ];
  for (const [bytes, cause] of files) {
    it(String(cause), async () => {
      for (const source of [bytes, bytewise(bytes)]) {
        const { problems } = await read(source);
        assert.equal(problems.length, 1);
        assert.match(problems[0].message, cause);
      }
    });
  }
});

it('rejects at once on abort while an iterable is silent, and tells it to close', async () => {
  const transcript = new Transcript();
  const controller = new AbortController();
  const silent = deferred();
  const closed = deferred();
  const pieces = [`${one}\n`];
  const iterator = {
    next: () =>
      pieces.length ? Promise.resolve({ value: pieces.pop() }) : (silent.resolve(), new Promise(() => undefined)),
    return: closed.resolve,
  };
  const reading = transcript.read({ [Symbol.asyncIterator]: () => iterator }, { signal: controller.signal });
  await silent.promise;
  controller.abort(new Error('Stopped'));
  await assert.rejects(reading, /Stopped/);
  await closed.promise;
  assert.deepEqual([outline(transcript), transcript.reading], [['assistant: One'], false]);
});
