import { expect, html } from '@open-wc/testing';
import { registerToolRenderer } from '../../components/index.js';
import { openCall, PIXEL, rowText } from '../support/calls.js';
import { find, settle, visibleText } from '../support/dom.js';
import { draw, rowOf, until } from '../support/feed.js';

describe('a row', () => {
  it('drops escape codes from a path, and from text before it is shortened', async () => {
    expect(rowText(await openCall('Read', { file_path: 'src/\x1b[31mcart.js\x1b[0m' }))).to.contain('src/cart.js ');
    const command = `${'\x1b[1;32m'.repeat(84)}make all`;
    expect(rowText(await openCall('Bash', { command }))).to.contain('make all');
  });

  it('shows cut-off text in a tooltip, and only that', async () => {
    const call = await draw(`<tool-call name="Bash" input='{"command": "${'long '.repeat(60)}end"}'></tool-call>`);
    rowOf(call).dispatchEvent(new PointerEvent('pointerenter'));
    await until(() => find(call, '[role=tooltip]'));
    expect(visibleText(find(call, '[role=tooltip]'))).to.match(/^(long ){60}end$/);
  });

  it("draws a renderer's own icon, which may change with the call", async () => {
    const icons = { running: '🚀', done: html`<b>✓</b>`, error: [['circle', { cx: 12, cy: 12, r: 7 }]] };
    const unregister = registerToolRenderer({
      match: (name) => name === 'Deploy',
      icon: ({ status }) => icons[status],
    });
    const call = await openCall('Deploy', {});
    const iconAs = async (status) => {
      call.status = status;
      await settle();
      return find(call, '[part~=icon]');
    };
    try {
      expect(visibleText(await iconAs('running'))).to.equal('🚀');
      expect(find(await iconAs('done'), 'b').textContent).to.equal('✓');
      expect(find(await iconAs('error'), 'svg circle').getBBox().width).to.equal(14);
      expect(visibleText(await iconAs('running'))).to.equal('🚀');
    } finally {
      unregister();
    }
  });

  it('springs its mark in when the status changes, but not when it is first drawn', async () => {
    const moves = (call) => call.shadowRoot.getAnimations().map(({ animationName }) => animationName);
    expect(moves(await draw('<tool-call name="Bash" status="done"></tool-call>'))).to.eql([]);
    const call = await draw('<tool-call name="Bash" status="running"></tool-call>');
    expect(moves(call)).to.eql(['spin']);
    call.status = 'error';
    await call.updateComplete;
    expect(moves(call)).to.eql(['spring-in']);
  });
});

describe('an image', () => {
  it('opens large, and closes again', async () => {
    const call = await openCall('Read', { file_path: 'a.png' }, [PIXEL]);
    find(call, '[aria-haspopup=dialog]').click();
    await until(() => find(call, 'dialog:modal img'));
    find(call, 'dialog button').click();
    await until(() => !find(call, 'dialog'));
    expect(find(call, 'img').src).to.contain(PIXEL.source.data);
  });
});
