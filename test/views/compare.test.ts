import { expect, fixture } from '@open-wc/testing';
import { Transcript } from '../../components/index.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { isOpen, toggle, until } from '../support/feed.js';
import { edit, ran, shopRun } from '../support/runs.js';

function otherRun() {
  const run = new Transcript();
  run.cwd = '/tmp/checkout';
  run.writeMessage({ id: 'p1', from: 'user', text: 'Mend it' });
  ran(run, 'test', 'shell', { command: ['bash', '-lc', 'npm test'] }, { content: 'all green' });
  ran(run, 'edit', 'Edit', edit('/tmp/checkout/src/app/cart.js', 'z'));
  ran(run, 'new', 'Write', { file_path: 'NOTES.md', content: 'hi' });
  run.endTurn({ id: 'e1', inputTokens: 500, outputTokens: 80, durationMs: 3000 });
  run.writeMessage({ id: 'p2', from: 'user', text: 'Thanks' });
  run.endTurn({ id: 'e2', inputTokens: 500, outputTokens: 0 });
  return run;
}

async function open(...transcripts) {
  const view = await fixture('<transcript-compare style="width: 320px"></transcript-compare>');
  view.transcripts = transcripts;
  await settle();
  return view;
}

const texts = (view, selector) => findAll(view, selector).map(visibleText);

describe('transcript-compare', () => {
  it('claims no difference from a figure that is absent or partial', async () => {
    const rows = texts(await open(shopRun(), otherRun()), 'tbody tr');
    expect(rows).to.include.members([
      'Duration 33s at least 3s',
      'Tokens in 3,000 1,000 −2,000',
      'Tokens out 80 80 same',
      'Cost $0.30 Not stated',
      'Failed calls 2 0 −2',
    ]);
  });

  it('shows how files and outcomes differ, within 320 px', async () => {
    const view = await open(shopRun(), otherRun());
    expect(texts(view, '[part=file] > button')).to.eql(['NOTES.md Only in B', 'src/app/cart.js Different edits']);
    expect(findAll(view, '.diffs > div').map((side) => Boolean(find(side, 'tool-diff')))).to.eql([true, true]);
    expect(texts(view, '[part=step]')[1]).to.match(/npm test.*npm test.*Different outcome$/);
    expect(visibleText(view)).not.to.include('/tmp/checkout');
    expect(view.scrollWidth).to.be.at.most(320);
    await expect(view).to.be.accessible();
  });

  it('opens one call though the other has its id, and keeps it open while the run grows', async () => {
    const live = otherRun();
    const view = await open(shopRun(), live);
    const tests = () => findAll(view, 'tool-call[call-id=test]');
    await toggle(tests()[1]);
    ran(live, 'more', 'Bash', { command: 'git status' });
    await until(() => visibleText(view).includes('git status'));
    expect(tests().map(isOpen)).to.eql([false, true]);
    expect(visibleText(tests()[1])).to.include('all green');
  });

  it('draws little of long runs, and can list only the differences', async () => {
    const [a, b] = [new Transcript(), new Transcript()];
    for (let n = 0; n < 2000; n++)
      for (const run of [a, b]) ran(run, `c${n}`, 'Bash', { command: `job ${n}` }, { error: run === b && n === 1900 });
    const view = await open(a, b);
    expect(findAll(view, '[part=step]').length).to.be.below(101);
    find(view, 'input').click();
    await settle();
    expect(texts(view, '[part=step]').join('|')).to.match(/^[^|]*job 1900[^|]*$/);
  });

  it('waits for two runs, which may be those of two feeds', async () => {
    expect(visibleText(await open(shopRun(), null))).to.equal('Two runs are needed for a comparison.');
    const root = (id) => `<tool-transcript id="${id}" hidden><transcript-feed></transcript-feed></tool-transcript>`;
    const page = await fixture(
      `<div><transcript-compare for="a b"></transcript-compare>${root('a')}${root('b')}</div>`,
    );
    for (const feed of page.querySelectorAll('transcript-feed')) feed.transcript = shopRun();
    await until(() => visibleText(page).includes('6 of 6 the same'));
  });
});
