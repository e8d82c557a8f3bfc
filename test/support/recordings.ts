import { readdirSync } from 'node:fs';
import '../../components/formats/all.js';
import { recording } from './model.js';

function eventsIn(file) {
  const text = recording(file);
  if (file.endsWith('.json')) return [JSON.parse(text)];
  return [...text.matchAll(/^(?:data: )?([{[].*)$/gm)].map(([, line]) => JSON.parse(line));
}

/** Every recording of every agent, with its events. */
export const EVERY_RECORDING = readdirSync(new URL('../../demo/recordings/', import.meta.url), {
  recursive: true,
  encoding: 'utf8',
})
  .filter((file) => /(?<!\.meta)\.(?:jsonl?|sse)$/.test(file))
  .sort()
  .map((file) => ({ file, events: eventsIn(file) }));
