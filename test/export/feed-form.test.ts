import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { toHTML } from '../../components/html/index.js';
import { Transcript } from '../../components/transcript/transcript.js';

function runOf(count, outputOf = (index) => `output-${index}`) {
  const transcript = new Transcript();
  for (let index = 0; index < count; index++) {
    transcript.writeCall({ id: `c${index}`, name: 'Bash', input: { command: `step ${index}` } });
    transcript.addResult(`c${index}`, { content: outputOf(index) });
  }
  return transcript;
}

const callsIn = (html) => [...html.matchAll(/data-row="(c\d+)"/g)].map(([, id]) => id);

describe('The plain form of a feed', () => {
  it('keeps a running call running, and leaves the transcript as it was', () => {
    const transcript = new Transcript();
    transcript.writeCall({ id: 'c0', name: 'Bash', input: { command: 'sleep 9' } });
    const html = toHTML(transcript, { feed: true, fold: 'line' });
    assert.match(html, /^<tool-transcript fold="line">\n<transcript-feed><div slot="static"[^]*class="status running"/);
    assert.doesNotMatch(html, /Part of this run/);
    assert.equal(transcript.calls.get('c0').status, 'running');
  });

  it('holds the start of a long run, and counts all of it', () => {
    const html = toHTML(runOf(1000), { feed: true });
    assert.deepEqual([callsIn(html)[0], callsIn(html).length], ['c0', 198]);
    assert.match(html, /1,000 calls/);
    assert.match(html, /output-197.*Part of this run shows only/);
  });

  it('holds the end of it under a root that follows', () => {
    const html = toHTML(runOf(1000), { feed: true, follow: true });
    assert.match(html, /^<tool-transcript follow>/);
    assert.deepEqual([callsIn(html)[0], callsIn(html).at(-1)], ['c802', 'c999']);
    assert.match(html, /Part of this run shows only.*output-802/);
  });

  it('has no buttons for a request under a root that is read-only', () => {
    const transcript = new Transcript();
    transcript.writeCall({ id: 'c0', name: 'Bash', input: { command: 'rm -r build' } });
    transcript.requestApproval('c0', { requestId: 'r0' });
    assert.match(toHTML(transcript, { feed: true }), /<button/);
    const html = toHTML(transcript, { feed: true, readOnly: true });
    assert.match(html, /^<tool-transcript read-only>[^]*Run this command/);
    assert.doesNotMatch(html, /<button/);
  });

  it('leaves out a huge body, and nothing else', () => {
    const html = toHTML(
      runOf(3, (index) => (index === 1 ? 'huge\n'.repeat(200_000) : `output-${index}`)),
      { feed: true },
    );
    assert.deepEqual(callsIn(html), ['c0', 'c1', 'c2']);
    assert.match(html, /output-0.*Part of this run shows only.*output-2/);
    assert.doesNotMatch(html, /huge/);
  });
});
