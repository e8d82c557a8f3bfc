import assert from 'node:assert/strict';
import { it } from 'node:test';
import { toHTML, toMarkdown } from '../../components/html/index.js';
import '../../components/formats/openai/index.js';
import { redact, Transcript } from '../../components/headless.js';
import { asFields } from '../../components/text/narrow.js';
import { streaming } from '../support/events.js';
import { ran } from '../support/runs.js';

const stepsIn = (run) => [...run.calls.values()].flatMap(({ action }) => action.steps);
const CLICK = { does: 'click', at: { x: 3, y: 4 } };

it("knows Playwright's tools under each agent's name for them", () => {
  const run = new Transcript();
  const names = [
    'mcp__playwright__browser_click',
    'playwright_browser_click',
    'playwright-browser_click',
    'browser_click',
  ];
  const input = { element: 'Pay', target: 'e4' };
  for (const name of names) run.writeCall({ id: name, name, input, action: { kind: 'other', server: 'playwright' } });
  const wrapped = { server: 'playwright', tool: 'browser_click', arguments: input };
  run.writeCall({ id: 'acp', name: 'Tool', input: wrapped });
  assert.deepEqual(stepsIn(run), Array(5).fill({ does: 'click', target: 'Pay' }));
  run.writeCall({ id: 'own', name: 'computer', input: { serial: 'X1' } });
  assert.equal(run.calls.get('own').action.kind, 'other');
});

it("reads OpenAI's single and batched actions", () => {
  const run = new Transcript();
  const click = { type: 'click', button: 'left', x: 3, y: 4 };
  const item = { type: 'computer_call', status: 'completed', pending_safety_checks: [] };
  run.push({ ...item, id: 'a', call_id: 'a', action: click });
  run.push({ ...item, id: 'b', call_id: 'b', actions: [click, { type: 'keypress', keys: ['CTRL', 'A'] }] });
  run.push({ type: 'computer_call', callId: 'c', status: 'completed', action: click });
  assert.deepEqual(stepsIn(run), [CLICK, CLICK, { does: 'press', text: 'CTRL+A' }, CLICK]);
});

it("reads a tool of Anthropic's set whose input streams", () => {
  const run = new Transcript();
  const block = streaming({ type: 'tool_use', id: 'a', name: 'left_click', toolset_name: 'computer', input: {} });
  for (const event of [block.start, block.delta('{"coordinate": [3,'), block.delta(' 4]}'), block.stop].flat())
    run.push(event);
  assert.deepEqual(stepsIn(run), [CLICK]);
});

it("finds the screenshot in the API's result and in the Agents SDK's", () => {
  const image = 'data:image/png;base64,AAAA';
  const call = { type: 'computer_call', status: 'completed', action: { type: 'screenshot' } };
  const run = new Transcript();
  run.push([
    { ...call, id: 'a', call_id: 'a' },
    { type: 'computer_call_output', call_id: 'a', output: { type: 'computer_screenshot', image_url: image } },
    { ...call, callId: 'b' },
    { type: 'computer_call_result', callId: 'b', output: { type: 'computer_screenshot', data: image } },
  ]);
  assert.deepEqual(
    [...run.calls.values()].map(({ result }) => asFields(result.content[0]).kind),
    ['image', 'image'],
  );
});

it('exports the steps in words, with what was typed masked', () => {
  const run = new Transcript();
  const text = `ghp_${'a1B2c3'.repeat(6)}`;
  ran(run, 'a', 'browser_navigate', { url: 'https://shop.example/cart' });
  ran(run, 'p', 'browser_type', { element: 'Password field', text: 's3cretPw!x' }, { content: "fill('s3cretPw!x')" });
  ran(run, 'b', 'browser_type', { element: 'Token', text });
  run.writeCall({
    id: 'c',
    name: 'type',
    input: { text },
    action: { kind: 'computer', steps: [{ does: 'type', text }], inBrowser: true },
  });
  for (const exported of [toMarkdown(run), toHTML(redact(run).transcript)]) {
    assert.match(exported, /Used the browser[^]*Went to[^]*Typed/);
    assert.ok(!exported.includes(text) && !exported.includes('s3cretPw'));
  }
});
