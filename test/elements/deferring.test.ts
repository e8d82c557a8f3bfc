import { expect, fixture, nextFrame } from '@open-wc/testing';
import '../../components/index.js';

const FORM = '<div slot="static" class="tb-plain"><details data-key><summary>Plain row</summary></details></div>';

describe('A tag with defer-hydration', () => {
  it('shows its plain form until the attribute goes, and then keeps the fold that the reader opened', async () => {
    const root = await fixture(`<tool-transcript><tool-call defer-hydration>${FORM}</tool-call></tool-transcript>`);
    const call = root.querySelector('tool-call');
    const summary = call.querySelector('summary');
    root.append(call);
    await nextFrame();
    expect(summary.checkVisibility()).to.be.true;
    summary.click();
    call.name = 'lookup';
    call.removeAttribute('defer-hydration');
    await call.updateComplete;
    expect(summary.checkVisibility()).to.be.false;
    expect(call.shadowRoot.querySelector('[part=row]').getAttribute('aria-expanded')).to.equal('true');
  });

  it('joins the live tags inside it to their root', async () => {
    const root = await fixture(
      '<tool-transcript fold="full"><tool-group defer-hydration><tool-call name="a"></tool-call></tool-group></tool-transcript>',
    );
    await nextFrame();
    root.firstElementChild.removeAttribute('defer-hydration');
    await nextFrame();
    expect(root.querySelector('tool-call').matches(':state(open)')).to.be.true;
    expect(root.firstElementChild.shadowRoot.textContent).to.contain('1 action');
  });
});
