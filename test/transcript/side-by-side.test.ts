/** A live session's log and its subagents' files grow at the same time. */
import assert from 'node:assert/strict';
import { it } from 'node:test';
import '../../components/formats/all.js';
import { Transcript } from '../../components/transcript/transcript.js';
import { SAMPLES } from '../../components/viewer/samples.js';
import { recording } from '../support/model.js';

const outline = (items) => items.map(({ id, status, text, items = [] }) => [id, status, text, outline(items)]);

/** `pieces` are `[file, lines]`, in the order in which they are written. */
async function readAsWritten(pieces) {
  const transcript = new Transcript();
  const writers = new Map();
  for (const [name, lines] of pieces) {
    if (!writers.has(name)) {
      const { readable, writable } = new TransformStream();
      writers.set(name, writable.getWriter());
      void transcript.read(readable, { name });
    }
    for (const chunk of [lines.join(''), '']) await writers.get(name).write(chunk);
  }
  transcript.end();
  return { items: outline(transcript.items), usage: transcript.usage, problems: transcript.problems };
}

for (const { agent, paths } of [SAMPLES.claude, SAMPLES.codex, SAMPLES.gemini])
  it(`reads the files of ${agent} side by side as it does one after another`, async () => {
    const files = paths.map((path) => [path, recording(path).split(/(?<=\n)/)] as const);
    const [[log, lines], ...subagents] = files;
    const whole = await readAsWritten(files);
    for (let cut = 2; cut < lines.length; cut += 5) {
      const interleaved = await readAsWritten([
        [log, lines.slice(0, cut)],
        ...subagents.map(([name, own]) => [name, own.slice(0, own.length >> 1)]),
        [log, lines.slice(cut, cut + 2)],
        ...subagents.map(([name, own]) => [name, own.slice(own.length >> 1)]),
        [log, lines.slice(cut + 2)],
      ]);
      assert.deepEqual(interleaved, whole, `cut at line ${cut}`);
    }
  });
