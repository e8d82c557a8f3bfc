/** What a screen reader gets, from the accessibility tree that the browser builds. */
import assert from 'node:assert/strict';
import { before, it } from 'node:test';
import { openMarkup } from '../support/page.js';

const VIEWS = ['outline', 'plan', 'changes', 'timeline', 'usage'];
let page;
let session;

before(async () => {
  ({ page } = await openMarkup(
    `<tool-transcript id="run">
      <transcript-toolbar></transcript-toolbar>
      <transcript-feed src="/demo/recordings/fix-cart.stream.jsonl"></transcript-feed>
      <tool-call name="Bash" input='{"command": "rm -r build"}'><tool-approval></tool-approval></tool-call>
    </tool-transcript>
    ${VIEWS.map((view) => `<transcript-${view} for="run"></transcript-${view}>`).join('')}`,
    { viewport: { width: 900, height: 3000 } },
  ));
  await page.locator('turn-summary').waitFor();
  await page.locator('transcript-usage').getByText('18,300').waitFor();
  await page.locator('transcript-timeline').getByText('Find callers').first().waitFor();
  session = await page.context().newCDPSession(page);
});

/** A line for each node in reading order, as in "button: View (collapsed)"; or for those in the group so named. */
async function heard(group?) {
  const { nodes } = await session.send('Accessibility.getFullAXTree');
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  function linesOf(node) {
    if (!node || node.role?.value === 'InlineTextBox') return [];
    const states = Object.fromEntries((node.properties ?? []).map(({ name, value }) => [name, value.value]));
    const state = states.pressed === 'true' ? 'pressed' : { true: 'expanded', false: 'collapsed' }[states.expanded];
    const own = node.ignored ? [] : [`${node.role.value}: ${node.name?.value ?? ''}${state ? ` (${state})` : ''}`];
    return [...own, ...(node.childIds ?? []).flatMap((id) => linesOf(byId.get(id)))];
  }
  return linesOf(group ? nodes.find(({ role, name }) => role?.value === 'group' && group.test(name?.value)) : nodes[0]);
}

function assertInOrder(lines, expected) {
  let at = -1;
  for (const pattern of expected) {
    at = lines.findIndex((line, index) => index > at && pattern.test(line));
    assert.ok(at >= 0, `${pattern} is missing, or out of order, in:\n${lines.join('\n')}`);
  }
}

it('reads a run in order, each row with what it did and how it went', async () => {
  assertInOrder(await heard(), [
    /^searchbox: Search this run$/,
    /^button: Next failure 2$/,
    /^button: View \(collapsed\)$/,
    /You said/,
    /The cart total ignores quantity/,
    /^button: Worked for 1\.3s 17 calls 2 failed \(expanded\)$/,
    /^button: Updated the plan 0 of 2 done \(collapsed\)$/,
    /^button: Ran node test\.js failed \(collapsed\)$/,
    /expected 13\.5, got 4\.5/,
    /^button: Edited src\/cart\.js \+1 −1 done/,
    /^button: Delegated Review rounding .*done/,
    /^heading: Fixed$/,
    /^columnheader: Check$/,
  ]);
});

it('leaves no control without a name, and reads out no icon', async () => {
  const nameless = /^(button|link|textbox|searchbox|checkbox|radio|progressbar|image|img): ( \(.*)?$/;
  assert.deepEqual(
    (await heard()).filter((line) => nameless.test(line)),
    [],
  );
});

it('reads a body only once its row is opened, with a sign on each changed line', async () => {
  assert.ok(!(await heard()).includes('group: Changes'));
  await page
    .locator('transcript-feed')
    .getByRole('button', { name: /^Edited src\/\s?cart/ })
    .press('Enter');
  await page.getByRole('group', { name: 'Changes', exact: true }).getByText('quantity').first().waitFor();
  assertInOrder(await heard(), [/^button: Edited src\/cart\.js .*\(expanded\)$/, /^group: Changes$/]);
  assertInOrder(await heard(/^Changes$/), [/−/, /\+/, /quantity/]);
});

it('groups a request with what it asks and its answers', async () => {
  assertInOrder(await heard(), [/^button: .*needs approval/, /^group: Run this command\?$/]);
  assertInOrder(await heard(/^Run this/), [
    /^heading: Run this/,
    /-r build/,
    /^button: Deny with a reason…$/,
    /^button: Deny$/,
    /^button: Allow$/,
  ]);
});

it('gives each view, and each chart, in words', async () => {
  assertInOrder(await heard(/^Outline$/), [/^button: The cart total .*17 calls.*2 failed/]);
  assertInOrder(await heard(/^Plan$/), [/0 of 2 done/, /^button: Reproduce the failure in progress$/]);
  assertInOrder(await heard(/^Changed files$/), [/^button: src \(expanded\)$/, /^button: CHANGELOG\.md \+3 new/]);
  assertInOrder(await heard(/^Timeline$/), [/^button: Ran node test\.js, failed, 88ms$/, /^group: Review rounding$/]);
  assertInOrder(await heard(/^Usage$/), [/^term: Tokens in$/, /18,300/, /^rowheader: claude-sonnet-4-5$/]);
  assertInOrder(await heard(/^Usage$/), [
    /^rowheader: Run$/,
    /^rowheader: Search$/,
    /^cell: 3$/,
    /^rowheader: Delegate$/,
  ]);
});
