import { expect, fixture, html } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { toMarkdown, Transcript } from '../../components/index.js';
import { openCall, rowText } from '../support/calls.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { call, result } from '../support/events.js';
import { draw, openFeed, toggle, until } from '../support/feed.js';

const BIG = '12345678901234567891';
const ORDERS = `[{"id": ${BIG}, "item": "Mug", "charged": 4.50}, {"id": 12345678901234567890, "item": "007", "charged": 18}, {"id": 3, "item": "<b>Tea</b>", "charged": null}]`;

async function shown(value) {
  const element = await fixture(html`<tool-json .value=${value}></tool-json>`);
  await settle();
  return element;
}

const linesOf = (element) => findAll(element, '[data-line]').map(visibleText);
const focusedLine = (element) => visibleText(element.shadowRoot.activeElement);
const copied = (element) => findAll(element, 'tool-copy').map(({ text }) => text());
const many = (count) => Array.from({ length: count }, (_, id) => ({ id, name: `name-${id}` }));

async function press(element, ...keys) {
  for (const key of keys) {
    element.shadowRoot.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    await settle();
  }
}

describe('a table of records', () => {
  it('keeps digits and text, and sorts by a column', async () => {
    const table = await draw(`<tool-json value='${ORDERS}'></tool-json>`);
    expect(linesOf(table)).to.eql([`${BIG} Mug 4.50`, '12345678901234567890 007 18', '3 <b>Tea</b> null']);
    const sortedBy = async (column) => {
      findAll(table, 'th button')[column].click();
      await settle();
      return linesOf(table).map((line) => line.split(' ')[1]);
    };
    expect(await sortedBy(0)).to.eql(['<b>Tea</b>', '007', 'Mug']);
    expect(await sortedBy(2)).to.eql(['Mug', '007', '<b>Tea</b>']);
    expect(await sortedBy(2)).to.eql(['007', 'Mug', '<b>Tea</b>']);
    expect(findAll(table, 'th').map((each) => each.getAttribute('aria-sort'))).to.eql([null, null, 'descending']);
    await expect(table).to.be.accessible();
  });

  it('copies as JSON, and as cells that are no formulas', async () => {
    const json = `[{"=a": "=1+1", "n": -4.50}, {"=a": " @x\\t=y\\n+z", "n": ${BIG}}, {"=a": "\\"=1\\"", "n": "-1"}]`;
    const [cells, whole] = copied(await shown(json));
    expect(cells).to.equal(`'=a\tn\n'=1+1\t-4.50\n' @x =y +z\t${BIG}\n'"=1"\t'-1`);
    expect(whole.replace(/\n */g, '').replaceAll('",', '", ').replaceAll('},', '}, ')).to.equal(json);
  });

  it('has the facts that came with its records, and a column of any name', async () => {
    const table = await shown(
      JSON.parse('{"total": 9, "rows": [{"__proto__": 1, "constructor": 2}, {"__proto__": 3}]}'),
    );
    expect(visibleText(table)).to.contain('total 9 __proto__ constructor 1 2 3 rows · 2 records');
  });

  it('draws a screenful of 100,000, and the keyboard reaches the last', async () => {
    const table = await shown(many(100_000));
    expect(linesOf(table).length).to.be.below(50);
    find(table, '[data-line][tabindex="0"]').focus();
    await press(table, 'End', 'ArrowUp');
    expect(focusedLine(table)).to.equal('99998 name-99998');
    const [box, row] = [find(table, '.box'), table.shadowRoot.activeElement].map((each) =>
      each.getBoundingClientRect(),
    );
    expect(row.top >= box.top && row.bottom <= box.bottom).to.equal(true);
    find(table, '.box').scrollTop = 0;
    await until(() => linesOf(table)[0] === '0 name-0');
    await press(table, 'ArrowDown');
    expect(focusedLine(table)).to.equal('99999 name-99999');
  });

  it('opens a record that its row has no room for', async () => {
    const table = await shown([{ note: `${'long '.repeat(80)}end` }, { note: { deep: ['x'] } }]);
    find(table, '[data-line]').focus();
    await press(table, 'Enter');
    const record = find(table.shadowRoot, 'tool-json');
    find(record, '[data-line]').focus();
    await press(record, 'Enter');
    expect(visibleText(find(record, 'tool-code'))).to.contain('long end');
  });
});

describe('a tree', () => {
  it('folds by the keyboard, and keeps that while its value grows', async () => {
    const tree = await shown({ user: { name: 'Ada', tags: ['a'] }, none: {}, big: 2n ** 64n });
    expect(linesOf(tree)).to.eql(['user', 'name Ada', 'tags 1 item', '0 a', 'none {}', 'big 18446744073709551616']);
    await expect(tree).to.be.accessible();
    find(tree, '[data-line]').focus();
    await press(tree, 'ArrowRight', 'ArrowLeft', 'ArrowLeft');
    expect(focusedLine(tree)).to.equal('user name: Ada…');
    tree.value = { user: { name: 'Ada' }, more: 1 };
    await settle();
    expect(linesOf(tree)).to.eql(['user name: Ada', 'more 1']);
  });

  it('draws what is no JSON, and says where digits were lost before it', async () => {
    const value = { at: new Date(0), rounded: 2 ** 64, self: {} };
    value.self = value;
    expect(linesOf(await shown(value))).to.eql([
      'at 1970-01-01T00:00:00.000Z',
      'rounded ≈18446744073709552000',
      'self ↻',
    ]);
    for (const [single, text] of [
      ['007', '007'],
      [null, 'null'],
      [[], '[]'],
      ['{"cut', '{"cut'],
    ])
      expect(visibleText(await shown(single))).to.equal(text);
  });

  it('is for records that are not alike', async () => {
    expect(find(await shown([{ a: 1 }, { b: 2 }, { c: 3 }]), 'table')).to.equal(undefined);
  });
});

describe('a call that returns data', () => {
  it('says how many records came back, and draws them and its nested arguments', async () => {
    const found = await openCall('findOrders', { where: { late: { days: 3 } } }, ORDERS);
    expect(rowText(found)).to.equal('Find orders 3 records done');
    expect(findAll(found, 'tool-json').map((each) => linesOf(each)[0])).to.eql(['late', `${BIG} Mug 4.50`]);
  });

  it("draws an MCP result's structured content, unless its text is the same", async () => {
    const tablesFor = async (text) => {
      const details = JSON.stringify({ structuredContent: many(2) });
      return findAll(
        await draw(
          `<tool-call name="x" fold="full"><tool-result details='${details}'>${text}</tool-result></tool-call>`,
        ),
        'table',
      );
    };
    expect([(await tablesFor('Two found')).length, (await tablesFor(JSON.stringify(many(2)))).length]).to.eql([1, 1]);
  });

  it("keeps the digits of a log's own numbers", async () => {
    const { feed, transcript, push } = await openFeed([], { root: 'fold="full"' });
    await transcript.read(
      JSON.stringify(call('a', 'ship', { id: 1, to: { zone: { id: 1 } } })).replaceAll('"id":1', `"id":${BIG}`),
    );
    await push();
    expect(visibleText(find(feed, '.detail'))).to.equal(`id ${BIG} to zone id ${BIG}`);
  });

  it('is a table in Markdown', () => {
    const run = new Transcript();
    run.push([call('a', 'find', {}), result('a', ORDERS)]);
    expect(toMarkdown(run)).to.contain(`| id | item | charged |\n| --: | --- | --: |\n| ${BIG} | Mug | 4.50 |`);
  });

  it('is searched where it is folded, windowed or cut short', async () => {
    const records = many(5000).map((each) => ({ ...each, more: { note: '' } }));
    records[4000].name = 'a 针 here';
    records[4500].more.note = `${'hay '.repeat(100)}针`;
    const tree = { list: [...Array(300).keys(), { deep: { 针: 1 } }], text: 'x' };
    const escaped = JSON.stringify(records).replaceAll('针', '\\u9488');
    const { toolbar } = await openFeed([
      call('a', 'find', {}),
      result('a', escaped),
      call('b', 'get', {}),
      result('b', JSON.stringify(tree)),
    ]);
    const field = find(toolbar, 'input[type=search]');
    const marked = () => [...(CSS.highlights.get('tb-match') ?? [])][0]?.startContainer;
    field.focus();
    field.value = '针';
    field.dispatchEvent(new Event('input', { bubbles: true }));
    const places = [];
    for (let last; places.length < 3; last = marked()) {
      if (last) await sendKeys({ press: 'Enter' });
      await until(() => marked()?.isConnected && marked() !== last);
      places.push([(marked().getRootNode() as ShadowRoot).host.localName, marked().textContent.trim().slice(-8)]);
    }
    expect(places).to.eql([
      ['tool-json', 'a 针 here'],
      ['tool-code', 'ay hay 针'],
      ['tool-json', '针'],
    ]);
  });
});

describe('odd data', () => {
  it('has its huge keys cut, and search shows them whole', async () => {
    const key = `${'k'.repeat(50_000)}针`;
    for (const value of [{ [key]: 1 }, [{ [key]: 1 }, { [key]: 2 }], { [key]: many(2) }])
      expect(visibleText(await shown(value)).length).to.be.below(300);
    const { toolbar } = await openFeed([
      call('a', 'find', {}),
      result('a', JSON.stringify([{ [key]: 1 }, { [key]: 2 }])),
    ]);
    const field = find(toolbar, 'input[type=search]');
    field.value = '针';
    field.dispatchEvent(new Event('input', { bubbles: true }));
    await until(() => [...(CSS.highlights.get('tb-match') ?? [])][0]?.startContainer.isConnected);
  });

  it('is not called empty when it is a map, a set or an error', async () => {
    const tree = await shown({ map: new Map([['a', 1]]), set: new Set([2]), error: new Error('no'), '': 3 });
    expect(linesOf(tree)).to.eql(['map [["a",1]]', 'set [2]', 'error "Error: no"', '"" 3']);
  });
});

describe('a call’s data', () => {
  it('keeps its sort and its folds when it is drawn anew, but not for another run', async () => {
    const events = [call('a', 'find', { where: { in: { a: 1 } } }), result('a', ORDERS)];
    const { feed, callOf } = await openFeed(events);
    await toggle(callOf('a'));
    const fresh = linesOf(callOf('a'));
    find(callOf('a'), '[role=treeitem]').click();
    find(callOf('a'), 'th button').click();
    await settle();
    const chosen = linesOf(callOf('a'));
    expect(chosen).to.have.length(fresh.length - 1);
    await toggle(callOf('a'));
    await toggle(callOf('a'));
    expect(linesOf(callOf('a'))).to.eql(chosen);
    feed.transcript = new Transcript();
    feed.transcript.push(events);
    await settle();
    await toggle(callOf('a'));
    expect(linesOf(callOf('a'))).to.eql(fresh);
  });
});
