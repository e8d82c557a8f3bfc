import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { toMarkdown, Transcript } from '../../components/index.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { call, finished, prompt, result, say, turnEnd } from '../support/events.js';
import { draw, filled, isOpen, openFeed, toggle, until } from '../support/feed.js';

const ALL = 'throttle="0" turn-actions="copy retry edit rate rewind"';
const buttons = (within, name) =>
  findAll(within, 'button').filter((each) => (each.getAttribute('aria-label') ?? each.textContent.trim()) === name);
const press = async (within, name, at = 0) => {
  const button = buttons(within, name).at(at);
  button.focus();
  button.click();
  await settle(4);
};
const user = (id, text) => ({ id, role: 'user', parts: [{ type: 'text', text }] });
const reply = (id, text, ...parts) => ({
  id,
  role: 'assistant',
  parts: [...parts, { type: 'text', text, state: 'done' }],
});
const order = { type: 'tool-order', toolCallId: 'c1', state: 'output-available', input: { mugs: 2 }, output: 'placed' };
const FIRST = [user('u1', 'Buy mugs'), reply('a1', 'Bought.', order)];
const BOTH = [...FIRST, user('u2', 'Thanks'), reply('a2', 'Welcome.')];

async function openChat(messages, root = '') {
  const opened = await openFeed([], { root, feed: ALL });
  const { transcript } = opened.feed;
  const list = async (next) => {
    transcript.push(next);
    await settle(4);
  };
  await list(messages);
  const asked = [];
  opened.root.addEventListener('tb-turn-action', ({ detail }) => asked.push(detail));
  return { ...opened, transcript, list, asked };
}

describe('the row under an answer', () => {
  it('comes once the turn is over, shares a line with the figures and copies only the answer', async () => {
    const { root, feed } = await openFeed([prompt('Go'), say('Looking.'), call('a')], { feed: ALL });
    expect(feed.querySelectorAll('turn-actions')).to.have.length(0);
    feed.transcript.push([result('a'), say('**One**'), say('Two'), turnEnd({ usage: { input_tokens: 10 } })].flat());
    await settle(4);
    const [row, other] = feed.querySelectorAll('turn-actions');
    expect(other).to.equal(undefined);
    expect(find(row, 'tool-copy').text()).to.equal('**One**\n\nTwo');
    expect(buttons(feed, 'Copy message')).to.deep.equal(buttons(feed.querySelector('[from=user]'), 'Copy message'));
    expect(buttons(feed, 'Copy message')).to.have.length(1);
    expect(row.offsetHeight).to.be.below(row.querySelector('turn-summary').offsetHeight * 1.5);
    await expect(root).to.be.accessible();
  });

  it('offers only Copy under `read-only`', async () => {
    const { feed } = await openChat([user('u', 'Hi'), reply('a', 'Hello')], 'read-only');
    expect(findAll(feed, 'button').map(({ title }) => title)).to.deep.equal(['Copy message', 'Copy answer']);
  });

  it('shows a rating as pressed, and takes it back if it is rejected', async () => {
    const { feed, asked } = await openChat(FIRST);
    await press(feed, 'Good answer');
    expect(asked[0].value).to.equal('up');
    feed.addEventListener('tb-turn-action', (event) => event.waitUntil(Promise.reject(new Error('offline'))));
    await press(feed, 'Bad answer');
    expect(findAll(feed, '[aria-pressed=true]').map(({ title }) => title)).to.deep.equal(['Good answer']);
    expect(visibleText(feed)).to.contain('offline');
  });

  it('says what Rewind takes back before it asks, and keeps that within reach', async () => {
    const { feed, asked, list } = await openChat(BOTH);
    await press(feed, 'Rewind');
    expect(visibleText(feed)).to.contain('its answer and 1 later turn.');
    await press(feed, 'Cancel');
    expect(asked).to.deep.equal([]);
    await press(feed, 'Rewind', -1);
    await press(feed, 'Rewind', -1);
    await list(FIRST);
    expect(visibleText(feed)).to.contain('Taken back to here').and.not.contain('Welcome.');
    await press(feed, 'Previous version');
    expect(visibleText(feed)).to.contain('Welcome.').and.contain('Earlier version');
  });

  it('works in hand-written tags, and holds what `renderFooter` draws', async () => {
    const root = await draw(`<tool-transcript><transcript-message no-copy>*Hi*</transcript-message>
      <turn-actions actions="copy" position="2" count="3"></turn-actions></tool-transcript>`);
    expect(find(root, 'tool-copy').text()).to.equal('*Hi*');
    expect(visibleText(root)).to.contain('2 / 3');
    const { feed } = await openChat(FIRST);
    feed.renderFooter = ({ text }) => `Share ${text}`;
    await settle(4);
    expect(visibleText(feed.querySelector('turn-actions'))).to.contain('Share Bought.');
  });
});

describe('editing a prompt', () => {
  it('says what it replaces, ignores an input method, keeps rejected text and gives the focus back', async () => {
    const { root, feed, asked } = await openChat(BOTH);
    feed.addEventListener('tb-turn-action', (event) => event.waitUntil(Promise.reject(new Error('offline'))));
    await press(feed, 'Edit message');
    expect(visibleText(feed)).to.contain('replaces its answer and 1 later turn.');
    find(feed, 'textarea').select();
    await sendKeys({ type: 'Cups' });
    find(feed, 'textarea').dispatchEvent(
      new KeyboardEvent('keydown', { key: 'Enter', isComposing: true, bubbles: true }),
    );
    expect(asked).to.deep.equal([]);
    await sendKeys({ press: 'Enter' });
    await settle();
    expect(asked).to.deep.equal([{ action: 'edit', id: feed.transcript.items[0].id, value: 'Cups' }]);
    expect(find(feed, 'textarea').value).to.equal('Cups');
    await expect(root).to.be.accessible();
    await sendKeys({ press: 'Escape' });
    await settle();
    expect(buttons(feed, 'Edit message')[0].matches(':focus')).to.equal(true);
  });

  it('keeps the text while its row is out of the window', async () => {
    const events = Array.from({ length: 200 }, (_, n) => [prompt(`Q${n}`), say(`A${n}`), turnEnd()]);
    const { root, feed } = await openFeed(events.flat(), { root: 'style="height: 300px"', feed: ALL });
    await press(feed, 'Edit message');
    find(feed, 'textarea').select();
    await sendKeys({ type: 'Cups' });
    // Firefox scrolls to the caret in the next frame, which would undo the scrolling below.
    await settle();
    find(feed, 'textarea').blur();
    getSelection().removeAllRanges();
    root.scrollTop = root.scrollHeight;
    await until(() => !find(feed, 'textarea'));
    root.scrollTop = 0;
    await until(() => find(feed, 'textarea'));
    expect(findAll(feed, 'textarea').map(({ value }) => value)).to.deep.equal(['Cups']);
  });
});

describe('alternatives', () => {
  it('keeps retried and edited answers, nested, through saving and in exports', async () => {
    const { root, feed, transcript, list } = await openChat(BOTH);
    await press(feed, 'Retry', -1);
    await list(BOTH.slice(0, 3));
    await list([...BOTH.slice(0, 3), reply('a3', 'Any time.')]);
    expect(visibleText(feed)).to.contain('2 / 2').and.not.contain('Welcome.').and.not.contain('Rewound');
    transcript.keepAlternative(transcript.items[0].id);
    const edited = [user('u1', 'Buy cups'), reply('a4', 'Cups it is.', order)];
    await list(edited.slice(0, 1));
    await list(edited);
    expect(transcript.calls.size).to.equal(2);
    await press(feed, 'Previous version');
    expect(visibleText(feed)).to.match(/Buy mugs.*Bought\..*1 \/ 2.*Any time\..*2 \/ 2/);
    expect(buttons(feed, 'Previous version')[0].matches(':focus')).to.equal(true);
    await list([...edited, user('u5', 'More')]);
    expect(visibleText(feed)).to.match(/Cups it is.*2 \/ 2.*More/);

    const again = new Transcript();
    again.push(JSON.stringify(transcript));
    again.push(edited);
    expect(toMarkdown(again)).to.contain('Welcome.').and.contain('Any time.');
    feed.transcript = again;
    await settle(4);
    await root.reveal(again.items[0].items.find(({ rewound }) => rewound).id);
    expect(visibleText(feed)).to.contain('Welcome.');
    again.push([]);
    expect(again.items).to.deep.equal([]);
  });

  it('keeps nothing when nobody asked, or when a rejected request puts the list back', async () => {
    const { feed, transcript, list } = await openChat(BOTH);
    await list(FIRST);
    const { promise, reject } = Promise.withResolvers();
    feed.addEventListener('tb-turn-action', (event) => event.waitUntil(promise));
    await press(feed, 'Retry');
    await list(FIRST.slice(0, 1));
    reject(new Error('offline'));
    await settle();
    await list(FIRST);
    expect(transcript.items.filter(({ kind }) => kind === 'activity')).to.deep.equal([]);
  });

  it('draws the changed files once above a rewind that nothing has followed', async () => {
    const edit = finished('e', 'Edit', { file_path: 'a.js', old_string: 'a', new_string: 'b' });
    const { feed } = await openFeed([prompt('One'), edit, say('Done'), prompt('Two'), say('Gone')], { feed: ALL });
    const { transcript } = feed;
    transcript.rewind(
      'r',
      transcript.items.slice(transcript.items.findIndex(({ text }) => text === 'Two')).map(({ id }) => id),
    );
    transcript.end();
    await settle(4);
    feed.renderActions = () => undefined;
    await settle(4);
    expect(visibleText(feed).match(/Modified 1 file|Taken back to here|Gone/g)).to.deep.equal([
      'Modified 1 file',
      'Taken back to here',
    ]);
  });

  it('counts an edit and a retry of one turn together, with no `turn-actions`', async () => {
    const { feed } = await openFeed();
    const { transcript } = feed;
    const write = (id, from) => transcript.writeMessage({ id, from, text: id });
    write('p1', 'user');
    write('a1');
    transcript.rewind('r1', ['p1', 'a1']);
    write('p2', 'user');
    write('a2');
    transcript.rewind('r2', ['a2']);
    write('a3');
    transcript.end();
    await settle(4);
    expect(visibleText(feed)).to.match(/p2.*a3.*3 \/ 3/);
    await press(feed, 'Previous version');
    expect(visibleText(feed)).to.match(/p2.*a2.*2 \/ 3/);
    await press(feed, 'Previous version');
    expect(visibleText(feed)).to.match(/p1.*a1.*1 \/ 3/);
  });
});

describe('a failed request', () => {
  it("is in the app's own words when it is given as text", async () => {
    const { feed } = await openChat([user('u1', 'Hi')]);
    const shown = async (error) => ((feed.error = error), await settle(4), visibleText(find(feed, '[role=alert]')));
    expect(await shown('Log in first.')).to.equal('Log in first.');
    expect(await shown(new Error('Overloaded'))).to.equal('The request failed: Overloaded');
  });

  it('stops the working sign, is said once and has one Retry', async () => {
    const { feed, transcript, asked } = await openChat([user('u1', 'Hi')]);
    feed.error = new Error('Overloaded');
    await settle(4);
    expect(visibleText(find(feed, '[role=alert]'))).to.contain('Overloaded');
    expect(findAll(feed, '[part=working]')).to.have.length(0);
    transcript.addNotice({ id: 'n', topic: 'error', text: 'Overloaded' });
    await settle(4);
    expect(visibleText(feed).match(/Overloaded/g)).to.have.length(1);
    expect(buttons(feed, 'Retry')).to.have.length(1);
    await press(feed, 'Retry');
    expect(asked).to.deep.equal([{ action: 'retry', id: transcript.items[0].id }]);
  });
});

describe('a transcript that is shown again', () => {
  for (const turns of [8, 120]) {
    it(`has the reader's place, open rows and rating, in ${turns} turns`, async () => {
      const events = Array.from({ length: turns }, (_, n) => [
        prompt(`Q${n}`),
        finished(`c${n}`),
        say(`A${n}`),
        turnEnd(),
      ]);
      const { root, feed } = await openFeed(events.flat(), { root: 'follow style="height: 300px"', feed: ALL });
      const first = feed.transcript;
      const shown = () => feed.querySelector(`[call-id=c${turns / 2}]`);
      await root.reveal(`c${turns / 2}`);
      await filled(feed);
      if (!isOpen(shown())) await toggle(shown());
      const footer = () =>
        [...feed.querySelectorAll('turn-actions')].find(({ content }) => content === `A${turns / 2}`);
      buttons(footer(), 'Good answer')[0].click();
      await settle(4);
      const { top } = shown().getBoundingClientRect();
      feed.transcript = new Transcript();
      feed.transcript.push(events.slice(0, 5).flat(2));
      await settle(4);
      await filled(feed);
      expect(root.scrollHeight - root.scrollTop - root.clientHeight).to.be.below(2);
      expect(isOpen(feed.querySelector('[call-id=c4]'))).to.equal(false);
      feed.transcript = first;
      await settle(4);
      await until(shown);
      await filled(feed);
      expect(isOpen(shown())).to.equal(true);
      expect(shown().getBoundingClientRect().top).to.be.closeTo(top, 2);
      expect(findAll(footer(), '[aria-pressed=true]')).to.have.length(1);
    });
  }
});
