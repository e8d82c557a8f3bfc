import assert from 'node:assert/strict';
import { it } from 'node:test';
import { registerFormat } from '../../components/headless.js';
import { outline, read } from '../support/model.js';

it("takes a format of the user's own, until it is unregistered", async () => {
  const unregister = registerFormat((writer) => ({
    read: (event) => event.step !== undefined && (writer.writeCall({ id: event.step, name: 'Deploy' }), true),
  }));
  assert.deepEqual(outline(await read('{"step": "1"}')), ['Deploy running']);
  unregister();
  assert.match((await read('{"step": "1"}')).problems[0].message, /known format/);
});
