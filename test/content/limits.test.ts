import { expect } from '@open-wc/testing';
import { TextBox } from '../../components/content/text-box/text-box.js';
import { Words } from '../../components/language/words.js';
import { copiedFrom, markdown, showing } from '../support/content.js';
import { drawnNodes, find, findAll, settle, visibleText } from '../support/dom.js';
import { until } from '../support/feed.js';

const drawnLength = (root) => [...drawnNodes(root)].reduce((sum, node) => sum + (node.data?.length ?? 0), 0);

describe('Markdown under stress', () => {
  it('draws one cell for all that a row of a wide table lacks', async () => {
    const drawn = await markdown(`${'|a'.repeat(500)}|\n${'|-'.repeat(500)}|\n${'|x\n'.repeat(500)}`);
    expect(findAll(drawn, 'th, td')).to.have.length(1500);
  });

  it('stops before 40,000 nodes, and keeps the rest as text', async () => {
    const drawn = await markdown(
      `${'|a'.repeat(500)}|\n${'|-'.repeat(500)}|\n${`${'|x'.repeat(500)}|\n`.repeat(100)}END`,
    );
    await until(() => drawn.shadowRoot.querySelector('tool-code'));
    expect(drawn.shadowRoot.querySelectorAll('th, td').length * 2).to.be.within(10_000, 40_000);
    expect(drawn.shadowRoot.querySelector('tool-code').content).to.match(/END$/);
  });

  for (const [name, line] of [
    ['a line of 5 MB', 'word '.repeat(2 ** 20)],
    ['a word of 500,000 characters', 'x'.repeat(500_000)],
  ]) {
    for (const markup of [
      '<transcript-message></transcript-message>',
      '<transcript-message streaming></transcript-message>',
      '<transcript-message from="user" plain></transcript-message>',
      '<thinking-row streaming></thinking-row>',
    ]) {
      it(`lays out little of ${name} in ${markup}`, async () => {
        const drawn = await showing(markup, { content: line });
        await settle(5);
        expect(drawnLength(drawn)).to.be.below(10_000);
        expect(copiedFrom(find(drawn, 'tool-code')) === line).to.equal(true);
      });
    }
  }

  it('goes on as Markdown after an overlong line', async () => {
    const drawn = await markdown(`Before\n${'x'.repeat(100_000)}\n\n**After**`);
    await until(() => find(drawn, 'strong'));
    expect(visibleText(find(drawn, 'p'))).to.match(/^Before/);
    expect(drawnLength(drawn)).to.be.below(10_000);
  });

  it('stops laying out a word that streams past the limit', async () => {
    const drawn = await markdown('', true);
    for (let count = 0; count < 100; count++) {
      drawn.content += 'x'.repeat(1000);
      await drawn.updateComplete;
    }
    await until(() => find(drawn, 'tool-code'));
    expect(find(drawn, 'p').textContent.length).to.be.at.most(32_000);
    expect(find(drawn, 'p').textContent.length + find(drawn, 'tool-code').content.length).to.equal(100_000);
  });
});

describe('counting matches in a box', () => {
  it('reads no more pieces than its limit needs', () => {
    let reads = 0;
    const box = new TextBox({ addController() {} });
    const painter = { paint: () => [], read: ({ text }) => (reads++, text) };
    box.render({ text: 'a'.repeat(5_000_000), painter, label: '', copyLabel: '' }, new Words('en'));
    expect(box.countMatches(/a/g, 10_000)).to.equal(10_000);
    expect(reads).to.be.below(10);
  });
});
