import { expect, waitUntil } from '@open-wc/testing';
import '../../components/index.js';
import { settle, visibleText } from '../support/dom.js';
import { call, result, say } from '../support/events.js';
import { draw, openFeed, rowText, toggle } from '../support/feed.js';

const png = (width) =>
  Object.assign(document.createElement('canvas'), { width, height: 400 }).toDataURL().split(',')[1];
const shot = (width = 1600) => [
  { type: 'image', source: { type: 'base64', media_type: 'image/png', data: png(width) } },
];
const step = (id, input, content: unknown = shot()) => [call(id, 'computer', input), result(id, content)];
const inside = (group, selector) => group.shadowRoot.querySelector(selector);
const press = async (group, key) => {
  inside(group, 'input').dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }));
  await settle();
};

describe('steps on a computer', () => {
  it('are one group, with a click ringed on the screen that was seen before it', async () => {
    const { feed, push } = await openFeed([
      step('a', { action: 'screenshot' }),
      say('I will look closer.'),
      step('b', { action: 'zoom', region: [0, 0, 9, 9] }, shot(300)),
    ]);
    await push(say('There it is.'));
    await push(step('c', { action: 'left_click', coordinate: [1200, 100] }), say('Paid.'));
    const [group, other] = feed.querySelectorAll('computer-group');
    expect(other).to.equal(undefined);
    expect(rowText(group)).to.equal('Used the computer 3 steps done');
    expect(inside(group, '[role=status]').textContent).to.equal('3 / 3');
    await press(group, 'Home');
    const media = inside(group, 'tool-media');
    await waitUntil(() => inside(media, 'circle'));
    const [ring, image] = ['circle', 'img'].map((name) => inside(media, name).getBoundingClientRect());
    expect((ring.x + ring.width / 2 - image.x) / image.width).to.be.closeTo(0.75, 0.01);
    expect((ring.y + ring.height / 2 - image.y) / image.height).to.be.closeTo(0.25, 0.01);
    await press(group, 'ArrowRight');
    expect(inside(media, 'circle')).to.equal(null);
    await toggle(group);
    expect(visibleText(group)).to.match(
      /Took a screenshot.*look closer.*Zoomed in.*There it is.*Clicked \(1200, 100\)/,
    );
    expect(visibleText(group)).not.to.contain('Paid.');
    await expect(feed).to.be.accessible();
  });

  it('draw only a few of many screenshots', async () => {
    const content = shot(20);
    const { feed } = await openFeed(
      Array.from({ length: 200 }, (_, id) => step(`s${id}`, { action: 'screenshot' }, content)),
    );
    const group = feed.querySelector('computer-group');
    expect(group.shadowRoot.querySelectorAll('img')).to.have.length(5);
    inside(group, '.thumbnail').click();
    await settle();
    expect(inside(group, '[role=status]').textContent).to.equal('196 / 200');
  });

  it('say the same from hand-written tags', async () => {
    const blocks = JSON.stringify([{ type: 'media', kind: 'image', mediaType: 'image/png', data: png(800) }]);
    const root = await draw(`<tool-transcript><computer-group>
      <tool-call name="browser_navigate" status="done" input='{"url": "https://shop.example/cart"}'></tool-call>
      <tool-call name="browser_take_screenshot"><tool-result blocks='${blocks}'></tool-result></tool-call>
      <tool-call name="browser_mouse_click_xy" status="done" input='{"x": 5, "y": 6}'></tool-call>
    </computer-group></tool-transcript>`);
    expect(visibleText(root)).to.equal('Used the browser shop.example 3 steps done Marked: Clicked (5, 6)');
  });
});

it('links a place in output under path-links, across colours', async () => {
  const root = await draw('<tool-transcript><tool-terminal></tool-terminal></tool-transcript>');
  const terminal = root.firstElementChild;
  terminal.content = 'at \x1b[36msrc/cart.js\x1b[39m:12:3 on localhost:3000';
  await settle();
  expect(inside(terminal, '[part=path]')).to.equal(null);
  root.setAttribute('path-links', '');
  await settle();
  const opened = [];
  root.addEventListener('tb-open-path', ({ detail }) => opened.push(detail));
  for (const link of terminal.shadowRoot.querySelectorAll('[part=path]')) link.click();
  expect(opened).to.eql([{ path: 'src/cart.js', line: 12 }]);
  expect(inside(terminal, '.pieces').textContent).to.equal('at src/cart.js:12:3 on localhost:3000');
});
