import fc from 'fast-check';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Transcript } from '../../components/headless.js';
import { walk } from '../../components/model/walk.js';
import { pushed, read, SEED } from '../support/model.js';
import { EVERY_RECORDING } from '../support/recordings.js';

const RUNS = { ...SEED, numRuns: Number(process.env.DAMAGE_RUNS ?? 25) };
const OTHER_TYPES = [null, 7, true, 'text', '', [], {}, [null], { type: 7 }];

/** What a reader would miss if the item were lost or spoiled. */
function contentOf(item) {
  if (item.kind === 'call') return JSON.stringify([item.name, item.input, item.result?.content]);
  return item.kind === 'message' || item.kind === 'thinking' ? item.text : undefined;
}

const itemsOf = (transcript) => [...walk(transcript.items)].filter(contentOf);

/** The items of the first list that the second has no equal of. */
function missing(items, others) {
  const left = others.map(contentOf);
  return items.filter((item) => {
    const index = left.indexOf(contentOf(item));
    return index < 0 || !left.splice(index, 1);
  });
}

/** The clean reading, with the items that each event changed. */
function readClean(events) {
  const transcript = new Transcript();
  const changed = [];
  transcript.subscribe(({ item }) => changed.at(-1).add(item));
  for (const event of events) {
    changed.push(new Set());
    transcript.push(event);
  }
  return { items: itemsOf(transcript), changed };
}

function retyped(part, pick, junk) {
  let count = 0;
  JSON.stringify(part, (_, value) => (count++, value));
  let countdown = pick % count;
  return JSON.stringify(part, (_, value) => (countdown-- === 0 ? junk : value));
}

const DAMAGES = {
  drop: () => [],
  repeat: (part) => [JSON.stringify(part), JSON.stringify(part)],
  cut: (part, pick) => [JSON.stringify(part).slice(0, pick % JSON.stringify(part).length)],
  retype: (part, pick, junk) => [retyped(part, pick, junk)],
};

for (const { file, events } of EVERY_RECORDING) {
  describe(file, () => {
    // The parts of a log that is one document are its messages.
    const document = events.length === 1 ? events[0] : undefined;
    const parts = document?.messages ?? events;
    const lines = parts.map((part) => JSON.stringify(part));
    const textOf = (damaged) =>
      document
        ? JSON.stringify({ ...document, messages: damaged.map((line) => JSON.parse(line)) })
        : damaged.join('\n');
    const kinds = fc.constantFrom(...Object.keys(DAMAGES).filter((kind) => !document || kind !== 'cut'));
    const damage = fc.tuple(kinds, fc.noBias(fc.nat(parts.length - 1)), fc.nat(), fc.constantFrom(...OTHER_TYPES));

    async function readDamaged(damages) {
      const damaged = lines.map((line) => [line]);
      for (const [kind, at, pick, junk] of damages) damaged[at] = DAMAGES[kind](parts[at], pick, junk);
      const transcript = await read(textOf(damaged.flat()));
      assert.deepEqual(
        transcript.problems.filter(({ message }) => message.includes('could not be read')),
        [],
      );
      return transcript;
    }

    it('loses to damage only what the damaged part holds', () => {
      const clean = readClean(events);
      return fc.assert(
        fc.asyncProperty(damage, async (one) => {
          const [, at] = one;
          const isHeld = ({ id, sourceId, text }) =>
            lines[at].includes(JSON.stringify(text ?? sourceId ?? id).slice(1, -1));
          const isHit = (item) => isHeld(item) || (!document && clean.changed[at].has(item));
          const items = itemsOf(await readDamaged([one]));
          const lost = missing(clean.items, items);
          const others = lost.filter((item) => !isHit(item));
          // A part that only opens an item changes nothing yet, and does not hold its words.
          assert.deepEqual(others.slice(others.length === lost.length ? 1 : 0).map(contentOf), []);
          assert.ok(
            items.length <= clean.items.length + Math.max(1, clean.items.filter(isHit).length),
            `Items of ${file} were doubled.`,
          );
        }),
        { ...RUNS, endOnFailure: true },
      );
    });

    it('ends and saves after much damage', () =>
      fc.assert(
        fc.asyncProperty(fc.array(damage, { minLength: parts.length, maxLength: parts.length }), async (damages) => {
          const transcript = await readDamaged(damages);
          transcript.end();
          assert.equal(transcript.status, 'idle');
          assert.deepEqual(
            itemsOf(pushed(JSON.parse(JSON.stringify(transcript)))).map(contentOf),
            itemsOf(transcript).map(contentOf),
          );
        }),
        { ...RUNS, numRuns: Math.ceil(RUNS.numRuns / 5), endOnFailure: true },
      ));
  });
}
