import { expect, fixture } from '@open-wc/testing';
import { toHTML, Transcript } from '../../components/index.js';
import { settle } from '../support/dom.js';
import { until } from '../support/feed.js';

const textAt = async (path) => (await fetch(path)).text();

/** A frame knows none of the page's elements, so the markup in it stays as a server wrote it. */
async function heightWithoutScript(markup) {
  const frame = await fixture<HTMLIFrameElement>('<iframe style="width: 600px; height: 9000px; border: 0"></iframe>');
  frame.srcdoc = `<style>${await textAt('/themes/static.css')}</style><body style="margin: 0">${markup}`;
  const root = () => frame.contentDocument.querySelector('tool-transcript');
  await until(() => root() && frame.contentDocument.readyState === 'complete');
  return root().offsetHeight;
}

describe('the plain form of a run', () => {
  for (const fold of ['header', 'full'] as const) {
    it(`is as tall as the live run, at fold="${fold}"`, async () => {
      const transcript = new Transcript();
      await transcript.read(await textAt('/demo/recordings/fix-cart.stream.jsonl'));
      const markup = toHTML(transcript, { fold });
      const live = await fixture<HTMLElement>(`<div style="width: 600px">${markup}</div>`);
      await settle(6);
      const { offsetHeight } = live;
      expect(offsetHeight).to.be.above(900);
      expect(await heightWithoutScript(markup)).to.be.closeTo(offsetHeight, offsetHeight / 100);
    });
  }
});
