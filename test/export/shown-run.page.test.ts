import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { toHTML, toMarkdown } from '../../components/html/index.js';
import { shownRun } from '../../components/export/shown-run.js';
import { toPage } from '../../components/html/to-page.js';
import { headingOf } from '../../components/queries/heading.js';
import { saved } from '../support/exports.js';
import { pushed } from '../support/model.js';
import { libraryScript, documentWith, openPage, serve } from '../support/page.js';
import { EVERY_RECORDING } from '../support/recordings.js';

const script = libraryScript();

/** A text that says which field it was planted in. */
const mark = (field) => `planted0${field}0end`;
/** A name may be drawn in words, with spaces and in another case. */
const marksIn = (text) =>
  new Set([...text.matchAll(/planted0([\w ]+?)0end/gi)].map(([, field]) => field.replaceAll(' ', '').toLowerCase()));
const marked = (owner, fields) => Object.fromEntries(fields.split(' ').map((key) => [key, mark(`${owner}X${key}`)]));

/** Every field of the model that can hold text, in each state that changes whether it is drawn. */
function plantedRun() {
  const common = (owner) => ({ ...marked(owner, 'model later'), metadata: marked(owner, 'email') });
  const blocks = (owner) => [
    { type: 'text', text: mark(`${owner}Text`) },
    { type: 'source', ...marked(`${owner}Source`, 'title text'), url: `https://example.org/${mark(`${owner}Link`)}` },
    { type: 'data', value: marked(owner, 'value') },
    { type: 'media', kind: 'document', url: `file:///${mark(`${owner}File`)}`, ...marked(owner, 'name mediaType') },
  ];
  const result = (owner) => ({
    content: blocks(owner),
    details: {
      ...marked(owner, 'stderr structuredContent _meta later'),
      patch: [{ lines: [`+${mark(`${owner}Patch`)}`] }],
    },
  });
  const call = (owner, rest) => ({
    kind: 'call',
    status: 'done',
    ...marked(owner, 'name sourceId parentId output'),
    ...common(owner),
    input: marked(owner, 'input'),
    result: { content: mark(`${owner}Result`) },
    ...rest,
  });
  const acting = (owner, kind, fields, rest = {}, callRest = {}) =>
    call(owner, { action: { kind, ...marked(`${owner}Action`, `${fields} later`.trim()), ...rest }, ...callRest });
  const asking = (owner, decision, rest = {}) => {
    const options = ['always', 'deny'].map((each) => ({ decision: each, ...marked(owner + each, 'id label') }));
    const texts = marked(owner, 'requestId description warning blockedPath rule suggestions reason');
    const answers = { [mark(`${owner}Question`)]: mark(`${owner}Answer`) };
    const approval = { ...texts, decision, options, optionId: options[0].id, answers, ...rest };
    return call(owner, { approval, ...(!decision && { status: 'awaiting', result: undefined }) });
  };
  const file = (owner, change) => ({ change, ...marked(owner, 'path from'), diffs: [marked(owner, 'before after')] });
  const question = { ...marked('question', 'text header'), choices: [marked('choice', 'label description preview')] };
  const steps = [{ status: 'pending', ...marked('step', 'text id') }];
  const items = [
    { kind: 'message', from: 'user', text: mark('prompt'), attachments: blocks('attached'), ...common('prompt') },
    { kind: 'thinking', text: mark('thinking'), ...common('thinking') },
    call('tool', { result: result('tool') }),
    call('cut', { status: 'running', result: undefined }),
    acting('read', 'read', '', { path: `/${mark('cwd')}/${mark('readPath')}` }),
    acting('search', 'search', 'query path'),
    acting('failed', 'search', 'query path', {}, { status: 'error' }),
    acting('edit', 'edit', '', { files: [file('changed', 'changed'), file('moved', 'moved')] }),
    acting('shell', 'shell', 'command description language'),
    acting('silent', 'shell', 'command', {}, { result: { content: '' } }),
    acting('blank', 'shell', 'description'),
    acting('fetch', 'web', 'url query'),
    acting('oldPlan', 'plan', '', { steps: [marked('oldStep', 'text id')] }),
    acting('plan', 'plan', 'markdown', { steps }),
    acting('agent', 'delegate', 'title prompt agent'),
    acting('ask', 'ask', '', { questions: [question] }),
    acting('mcp', 'other', 'server tool'),
    acting('skill', 'other', 'server tool', { purpose: 'use-skill' }),
    ...['allow', 'always', 'deny', 'cancelled'].map((decision) => asking(decision, decision)),
    asking('option', 'always', { rule: undefined }),
    asking('open', undefined),
    { kind: 'result', callId: mark('callId'), result: result('lone') },
    { kind: 'activity', title: mark('title'), items: [{ kind: 'thinking', id: 'in', text: 'x', ...common('inner') }] },
    { kind: 'notice', topic: 'info', ...marked('notice', 'text sender'), ...common('notice') },
    { kind: 'data', ...marked('data', 'label value'), ...common('data') },
    { kind: 'turn-end', ...common('bareTurn') },
    { kind: 'turn-end', inputTokens: 5, ...common('turn') },
    { kind: 'turn-end', inputTokens: 5, byModel: { [mark('byModel')]: { inputTokens: 5 } }, ...common('split') },
  ];
  const lists = ['withdrawn', 'partial', 'handedOver', 'decidedLocally'].map((list) => [list, [mark(list)]]);
  const about = {
    ...marked('about', 'title agent sessionId branch'),
    commands: [marked('command', 'name description')],
  };
  return saved(items, { about, cwd: `/${mark('cwd')}`, ...Object.fromEntries(lists) });
}

/** In the page: the text that is laid out, and where its links lead. */
function drawnText() {
  const textOf = (node) => {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element) || getComputedStyle(node).display === 'none') return '';
    const children =
      node instanceof HTMLSlotElement ? node.assignedNodes({ flatten: true }) : (node.shadowRoot ?? node).childNodes;
    return [...children].map(textOf).join('') + (node.getAttribute('href') ?? '');
  };
  return textOf(document.body);
}

/** A page makes each view when its tab is first chosen. */
async function textOfViews(page) {
  await page.getByRole('tab').evaluateAll(async (tabs) => {
    for (const tab of tabs) {
      tab.click();
      await new Promise((done) => setTimeout(done));
    }
  });
  return page.evaluate(drawnText);
}

/** All that a reader comes to see by opening every call and its raw view, and by reading without script. */
async function seenAt(url) {
  const { page, errors } = await openPage(url, { viewport: { width: 1280, height: 16_000 } });
  await page.locator('.data-label:visible').waitFor();
  await page.waitForFunction(() => !document.querySelector('transcript-feed:state(filling)'));
  const opened = await page.evaluate(drawnText);
  await page.locator('.raw-switch').evaluateAll((all) => all.forEach((each: HTMLElement) => each.click()));
  await page.getByText(mark('toolXstructuredContent')).waitFor();
  await page
    .getByRole('button', { name: /\d+ lines/ })
    .evaluateAll((all) => all.forEach((each: HTMLElement) => each.click()));
  await page.getByText(mark('toolXmediaType')).waitFor();
  const raw = await page.evaluate(drawnText);
  const views = await textOfViews(page);
  const still = await openPage(url, { javaScriptEnabled: false });
  await still.page
    .locator('details')
    .evaluateAll((all) => all.forEach((each: HTMLDetailsElement) => (each.open = true)));
  assert.deepEqual(errors, []);
  return marksIn(opened + raw + views + (await still.page.locator('body').innerText()));
}

describe('an exported run looks as the whole run does', async () => {
  const { page } = await openPage((await serve({ '/': documentWith('') })).url, {
    viewport: { width: 1280, height: 20_000 },
  });

  /** As in `toPage`, the header is told of the model and the project. */
  async function drawn(transcript, { model = '', project = '' } = {}) {
    await page.evaluate(
      ([data, told]) => {
        const view = Object.assign(document.createElement('transcript-page'), { fold: 'full' });
        view.style.height = '100vh';
        (view.transcript = new ToolBlocks.Transcript()).push(JSON.parse(data));
        view.transcript.end();
        Object.assign(view.header, told);
        document.body.replaceChildren(view);
      },
      [JSON.stringify(transcript), { model, project }] as const,
    );
    await page.locator('transcript-feed:not(:state(filling)) [part=body]').first().waitFor();
    return textOfViews(page);
  }

  const runs = EVERY_RECORDING.map(({ file, events }) => [file, pushed(events)]);
  for (const [name, run] of [...runs, ['every field', plantedRun()]])
    it(`for ${name}`, async () => assert.equal(await drawn(shownRun(run), headingOf(run)), await drawn(run)));
});

describe('an export holds only what it can show', () => {
  const run = plantedRun();
  const unseen = (file, seen) => [...marksIn(file)].filter((field) => !seen.has(field));

  it('as a page, or as Markdown', async () => {
    const file = await toPage(run, { script, styles: [], fold: 'full' });
    const seen = await seenAt((await serve({ '/': file })).url);
    assert.ok(seen.size > 100);
    assert.deepEqual(unseen(file + toMarkdown(run, { redact: false }), seen), []);
  });

  it('as a fragment', async () => {
    const file = toHTML(run, { fold: 'full' });
    assert.deepEqual(unseen(file, await seenAt((await serve({ '/': documentWith(file) })).url)), []);
  });

  it("and so not an MCP result's _meta, which is for the client", () => {
    assert.ok(!JSON.stringify(shownRun(run)).includes('_meta'));
  });
});
