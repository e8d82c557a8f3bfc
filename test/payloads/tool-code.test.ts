import { expect } from '@open-wc/testing';
import { copiedFrom, markdown } from '../support/content.js';
import { find, findAll, visibleText } from '../support/dom.js';
import { draw } from '../support/feed.js';

describe('a block of code in Markdown', () => {
  it('has a header with its language and one copy button', async () => {
    const drawn = await markdown('```\nx\n```\n```TS title="a"\n\tlet a\n```');
    expect(findAll(drawn, '.header').map(visibleText)).to.eql(['Code', 'ts']);
    expect([findAll(drawn, 'tool-copy').length, copiedFrom(drawn)]).to.eql([2, '\tlet a']);
  });

  it('applies a font size in em once', async () => {
    const page = await draw(
      '<div style="font-size: 20px; --tb-font-size: 1.5em"><tool-markdown content="```\nx\n```"></tool-markdown></div>',
    );
    expect(['.text', 'tool-copy'].map((part) => getComputedStyle(find(page, part)).fontSize)).to.eql(['27px', '27px']);
  });
});
