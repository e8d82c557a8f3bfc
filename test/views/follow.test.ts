import { expect } from '@open-wc/testing';
import '../../components/index.js';
import { settle } from '../support/dom.js';
import { draw, until } from '../support/feed.js';

const belowTheFold = (style, last = '') =>
  draw(`<div style="padding-block: 200vh"><tool-transcript follow style="${style}">
    <transcript-message>Hello</transcript-message>${last}</tool-transcript></div>`);

describe('a root that follows, far down a page', () => {
  afterEach(() => scrollTo(0, 0));

  for (const last of ['', '<transcript-composer></transcript-composer>'])
    it(`leaves the page alone if it has a height, full or not${last && ', with a composer'}`, async () => {
      const root = (await belowTheFold('height: 300px', last)).firstElementChild;
      await settle(4);
      expect(scrollY).to.equal(0);
      root.firstElementChild.content = 'line\n\n'.repeat(30);
      await until(() => root.scrollTop > 50);
      expect(scrollY).to.equal(0);
    });

  it('reports no loop when its scrollbar comes', async () => {
    const root = (await belowTheFold('height: 300px', '<div></div>')).firstElementChild;
    const errors = [];
    const note = ({ message }) => errors.push(message);
    addEventListener('error', note);
    root.lastElementChild.style.height = '600px';
    await until(() => root.scrollTop > 50);
    await settle(4);
    removeEventListener('error', note);
    expect(errors).to.deep.equal([]);
  });

  it('scrolls the page if it grows', async () => {
    const root = (await belowTheFold('')).firstElementChild;
    await until(() => scrollY > 0);
    expect(root.getBoundingClientRect().bottom).to.be.closeTo(document.documentElement.clientHeight, 2);
  });
});
