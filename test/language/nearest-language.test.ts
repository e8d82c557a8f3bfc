import { expect } from '@open-wc/testing';
import { registerLanguage } from '../../components/index.js';
import { settle } from '../support/dom.js';
import { draw, rowText } from '../support/feed.js';

describe('languages', () => {
  const GROUP =
    '<context-group><tool-call name="Read" status="done"></tool-call><tool-call name="Read" status="done"></tool-call></context-group>';

  it('follow the nearest lang, also when it changes', async () => {
    const page = await draw(`<div lang="zh-CN">${GROUP}</div>`);
    expect(rowText(page.firstElementChild)).to.contain('已收集上下文 2 次读取');
    page.lang = 'en';
    await settle();
    expect(rowText(page.firstElementChild)).to.contain('Gathered context 2 reads');
  });

  it('can be added string by string, with their own plurals', async () => {
    const page = await draw(`<div lang="pl">${GROUP}</div>`);
    registerLanguage('pl', {
      countReads: { one: '{count} odczyt', few: '{count} odczyty', other: '{count} odczytów' },
    });
    await settle();
    expect(rowText(page.firstElementChild)).to.contain('Gathered context 2 odczyty');
  });
});
