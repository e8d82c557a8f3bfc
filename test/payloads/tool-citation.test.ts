import { expect } from '@open-wc/testing';
import { showing } from '../support/content.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';

const source = (name, ...citedAt) => ({
  type: 'source',
  url: `https://${name}.example/`,
  title: name,
  text: `On ${name}`,
  citedAt,
});
const citing = (content, ...attachments) =>
  showing('<transcript-message></transcript-message>', { content, attachments });
const bodyOf = (message) => visibleText(find(message, '.markdown'));

describe('a citation', () => {
  it('is a numbered mark at the end of its passage', async () => {
    const message = await citing('**Sky.** Sea.\n- Sand', source('a', 8, 14), source('b', 13, 13, 999));
    expect(bodyOf(message)).to.equal('Sky.1 Sea.21 Sand');
    expect(findAll(find(message, '.markdown'), 'strong, li')).to.have.length(2);
  });

  it('breaks no syntax, at any offset', async () => {
    const content =
      'A **b** `c d` [e](https://f.example/) \\(g\\)\n\n```js\nh\n```\n\n| i | j |\n|---|---|\n| k | l |\n\n1. m\n\n## n';
    const shape = (message) =>
      findAll(message, 'strong, code, p > a, .tex, tool-code, th, td, .markdown li, h2').length;
    const message = await citing(content, source('a'));
    const expected = shape(message);
    for (let offset = 1; offset <= content.length; offset++) {
      message.attachments = [source('a', offset)];
      await message.updateComplete;
      expect([shape(message), findAll(message, 'tool-citation').length], content.slice(0, offset)).to.eql([
        expected,
        1,
      ]);
    }
  });

  it('shows its source on focus and on hover, until Escape', async () => {
    const message = await citing('Sky.', source('a', 4));
    const mark = find(message, '.mark');
    expect([mark.href, mark.ariaLabel]).to.eql(['https://a.example/', 'Source 1: a']);
    mark.focus();
    expect(visibleText(find(message, '[role=tooltip]'))).to.equal('a a.example On a');
    document.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }));
    expect(find(message, '[role=tooltip]')).to.equal(undefined);
    find(message, 'tool-citation').dispatchEvent(new PointerEvent('pointerenter'));
    expect(findAll(message, '[role=tooltip]')).to.have.length(1);
  });

  it('may arrive while the answer streams, and links to no script', async () => {
    const message = await showing('<transcript-message streaming></transcript-message>', { content: 'Sky.' });
    Object.assign(message, { content: 'Sky. Sea', attachments: [{ ...source('a', 4), url: 'javascript:1' }] });
    await settle();
    expect([bodyOf(message), find(message, '.mark').localName]).to.eql(['Sky. 1 Sea', 'button']);
  });
});
