import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Transcript } from '../../components/headless.js';

const idsUpTo = (count) => Array.from({ length: count }, (_, index) => `c${index}`);

describe('streamed input costs linear work', () => {
  const shapes = {
    keys: (count) => Object.fromEntries(idsUpTo(count).map((id) => [id, 1])),
    elements: (count) => ({ rows: idsUpTo(count) }),
  };

  function stream(text) {
    const transcript = new Transcript();
    let copied = 0;
    transcript.writeCall({ id: 'a', name: 'store', streaming: true });
    transcript.subscribe(({ type, item }) => {
      if (type === 'delta') copied += Object.keys(item.input.rows ?? item.input).length;
    });
    for (let at = 0; at < text.length; at += 8) transcript.appendInput('a', text.slice(at, at + 8));
    return { transcript, copied };
  }

  for (const [name, inputOf] of Object.entries(shapes)) {
    it(`with many ${name}`, () => {
      const [few, many] = [500, 5000].map((count) => stream(JSON.stringify(inputOf(count))));
      assert.ok(many.copied < few.copied * 10, `${few.copied}, then ${many.copied} entries were copied`);
      many.transcript.endInput('a');
      assert.deepEqual(many.transcript.calls.get('a').input, inputOf(5000));
    });
  }

  it('and keeps all that came before it was cut off', () => {
    const { transcript } = stream(JSON.stringify(shapes.elements(5000)).slice(0, -2));
    transcript.end();
    assert.deepEqual(transcript.calls.get('a').input, shapes.elements(5000));
  });
});

describe('what comes before its call costs linear work', () => {
  const early = {
    results: (transcript, id) => transcript.addResult(id, { content: id }),
    subagents: (transcript, id) => transcript.writeMessage({ id: `m${id}`, parentId: id, text: id }),
  };

  /** Each item that a removal looks at is one look-up in a set, or one step of a search. */
  function looksFor(count, writeEarly) {
    const transcript = new Transcript();
    for (const id of idsUpTo(count)) writeEarly(transcript, id);
    let looks = 0;
    const originals = [
      [Set.prototype, 'has'],
      ...['indexOf', 'lastIndexOf', 'splice'].map((name) => [Array.prototype, name]),
    ].map(([owner, name]) => {
      const original = owner[name];
      owner[name] = function (...values) {
        looks += this.length ?? 1;
        return original.apply(this, values);
      };
      return () => (owner[name] = original);
    });
    try {
      for (const id of idsUpTo(count)) transcript.writeCall({ id, name: 'Agent' });
    } finally {
      for (const restore of originals) restore();
    }
    assert.deepEqual(
      transcript.items.map(({ id }) => id),
      idsUpTo(count),
    );
    return looks;
  }

  for (const [name, writeEarly] of Object.entries(early)) {
    it(name, () => {
      const [few, many] = [1000, 8000].map((count) => looksFor(count, writeEarly));
      assert.ok(many < few * 12, `${few}, then ${many} looks`);
    });
  }
});
