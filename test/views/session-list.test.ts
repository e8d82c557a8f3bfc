import { expect, fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { until } from '../support/feed.js';

const noon = (daysAgo) => new Date(new Date().setHours(12, 0, 0, 0)).setDate(new Date().getDate() - daysAgo);
const few = () => [
  { id: 'old', title: 'Add tax', agent: 'codex', cwd: '/srv/shop', updatedAt: '2020-03-04T12:00:00' },
  { id: 'now', title: 'Fix the cart', agent: 'claude-code', cwd: '/srv/shop', updatedAt: noon(0), isWorking: true },
  { id: 'docs', title: 'Slow build', agent: 'pi', cwd: '/srv/docs', updatedAt: noon(1) },
];
const many = () =>
  Array.from({ length: 5000 }, (_, n) => ({
    id: `s${n}`,
    title: `Task ${n}`,
    agent: 'pi',
    updatedAt: noon(1) - n * 3_600_000,
  }));

async function open(sessions, attributes = '') {
  const list = await fixture(`<session-list style="height: 400px; width: 280px" ${attributes}></session-list>`);
  const events = [];
  for (const type of ['tb-open-session', 'tb-compare-sessions'])
    list.addEventListener(type, ({ detail }) => events.push(detail));
  list.sessions = sessions;
  await settle();
  return { list, events };
}

const texts = (list, selector) => findAll(list, selector).map(visibleText);
const focused = (list) => visibleText(list.shadowRoot.activeElement.querySelector('.title'));
async function press(key) {
  await sendKeys({ press: key });
  await settle();
}

describe('session-list', () => {
  it('lists by day, newest first, and opens a session', async () => {
    const { list, events } = await open(few(), 'current="docs"');
    expect(texts(list, '[part=day]')).to.eql(['Today', 'Yesterday', 'Mar 4, 2020']);
    expect(texts(list, '[part=session]')[0]).to.match(/^Fix the cart Working · Claude Code · shop · 12:00/);
    expect(texts(list, '[aria-current=true] .title')).to.eql(['Slow build']);
    find(list, '[part=session]').click();
    expect(events).to.eql([{ id: 'now', session: few()[1] }]);
    await expect(list).to.be.accessible();
    list.lang = 'zh-CN';
    await until(() => texts(list, '[part=day]')[0] === '今天');
  });

  it('filters by text and by agent, and says when nothing is left', async () => {
    const { list } = await open(few());
    find(list, 'input').focus();
    await sendKeys({ type: 'SHOP' });
    expect(texts(list, '.title')).to.eql(['Fix the cart', 'Add tax']);
    Object.assign(find(list, 'select'), { value: 'pi' }).dispatchEvent(new Event('change'));
    await settle();
    expect(visibleText(list)).to.include('No session matches');
  });

  it('takes JSON, and bad entries do no harm', async () => {
    const bad = [null, 7, {}, { id: 'a', title: {}, cwd: 3, updatedAt: 1e300, matches: [null, 1] }, { id: 'a' }];
    const { list } = await open([]);
    list.setAttribute('sessions', JSON.stringify([...bad, few()[0]]));
    await settle();
    expect(texts(list, '.title')).to.eql(['Add tax', 'Untitled session']);
    list.setAttribute('sessions', '{oops');
    await settle();
    expect(visibleText(list)).to.equal('There are no sessions yet.');
  });

  it('marks a match as text, and opens at it', async () => {
    const matches = [
      { itemId: 'm1', snippet: 'one' },
      { itemId: 'm2', snippet: '<img src=x> calls Total() twice' },
    ];
    const { list, events } = await open([{ ...few()[0], matches }], 'query="total("');
    expect(texts(list, '[part=match]')[1]).to.equal(matches[1].snippet);
    expect(texts(list, 'mark')).to.eql(['Total(']);
    findAll(list, '[part=match]')[1].click();
    expect(events[0].itemId).to.equal('m2');
  });

  it('lets the reader pick two', async () => {
    const { list, events } = await open(few(), 'selectable');
    find(list, '.compare').click();
    for (const at of [2, 0]) findAll(list, '[part=session]')[at].click();
    expect(events).to.eql([{ ids: ['old', 'now'] }]);
  });

  it('draws a screenful of 5,000, and the keyboard reaches the last', async () => {
    const { list } = await open(many());
    find(list, 'select').focus();
    await press('Tab');
    await press('ArrowDown');
    expect(focused(list)).to.equal('Task 1');
    await press('End');
    expect(focused(list)).to.equal('Task 4999');
    expect(list.shadowRoot.activeElement.getBoundingClientRect().bottom).to.be.closeTo(
      list.getBoundingClientRect().bottom,
      3,
    );
    expect(findAll(list, '[part=session]').length).to.be.below(30);
    expect(findAll(list, 'li [tabindex="0"]')).to.have.length(1);
  });

  it('keeps focus and scroll as sessions arrive and reorder', async () => {
    const { list } = await open(many(), 'current="s900"');
    find(list, '[aria-current=true]').focus();
    await press('ArrowUp');
    const top = () => find(list, '[aria-current=true]').getBoundingClientRect().top;
    const before = top();
    list.sessions = [...few(), ...many()];
    await settle();
    expect(top()).to.be.closeTo(before, 1);
    list.sessions = list.sessions.map((each) => (each.id === 's899' ? { ...each, updatedAt: noon(0) } : each));
    await settle();
    expect(focused(list)).to.equal('Task 899');
    expect(top()).to.be.closeTo(before, 60);
  });
});
