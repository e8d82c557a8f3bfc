import { fixture, html } from '@open-wc/testing';
import '../../components/elements/tool-call/index.js';
import '../../components/elements/tool-result/index.js';
import { find, settle, visibleText } from './dom.js';

export const PIXEL = {
  type: 'image',
  source: {
    type: 'base64',
    media_type: 'image/png',
    data: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  },
};

/** An open call, as a page writes it by hand. It has a result if `content` is given. */
export async function openCall(name, input, content?, { error = false, status = '', fold = 'full' } = {}) {
  const result = content === undefined ? '' : html`<tool-result .content=${content} ?error=${error}></tool-result>`;
  const call = await fixture(
    html`<tool-call fold=${fold} name=${name} .input=${input} .status=${status}>${result}</tool-call>`,
  );
  await settle();
  return call;
}

export const rowText = (call) => visibleText(find(call, '[part~=row]'));
export const detailText = (call) => visibleText(find(call, '.detail'));
