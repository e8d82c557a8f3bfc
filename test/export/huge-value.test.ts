import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { toHTML, toMarkdown } from '../../components/html/index.js';
import { toPage } from '../../components/html/to-page.js';
import { leaveOut } from '../../components/queries/redaction/leave-out.js';
import { saved } from '../support/exports.js';

const HUGE = 'aB3x'.repeat(1_500_000);
const call = (name, input, content: unknown = '') => ({
  kind: 'call',
  name,
  input,
  status: 'done',
  result: { content },
});

describe('six million unbroken characters are exported whole', () => {
  for (const [name, item] of Object.entries({
    'a prompt': { kind: 'message', from: 'user', text: HUGE },
    'an answer': { kind: 'message', text: HUGE },
    'an input': call('Tool', { value: HUGE }),
    'a command': call('Bash', { command: HUGE }),
    'a path': call('Write', { file_path: HUGE, content: 'a' }),
    output: call('Bash', { command: 'cat a' }, HUGE),
    'an edit': call('Edit', { file_path: 'a', old_string: 'a', new_string: HUGE }),
  }))
    it(`in ${name}`, async () => {
      const run = leaveOut(saved([item]), { omitImages: true, shortenHome: true });
      const page = await toPage(run, { script: '', styles: [] });
      for (const text of [toMarkdown(run, { redact: false }), toHTML(run), page])
        assert.ok(text.includes(HUGE), 'It is cut');
    });

  it('in an image, unless it is left out', () => {
    const image = { type: 'image', mimeType: 'image/png', data: HUGE };
    const run = saved([call('Tool', { url: `data:image/png;base64,${HUGE}`, text: JSON.stringify(image) }, [image])]);
    assert.ok(toHTML(run).includes(`<img src="data:image/png;base64,${HUGE}"`), 'It has no image');
    assert.ok(toHTML(leaveOut(run, { omitImages: true })).length < 10_000, 'It still has the image');
  });

  it('in a prompt that looks like the start of a fence', () => {
    const text = '`'.repeat(HUGE.length);
    assert.ok(toHTML(saved([call('Task', { prompt: `${text}\nx` })])).includes(text), 'It is cut');
  });
});
