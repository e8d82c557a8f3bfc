/** Puts the site's header on the hand-written page, which needs none of this when it is opened from disk. */
import { startPage } from './header.js';
import { t } from './language.js';
import './site.css';

document.body.prepend(Object.assign(document.createElement('header'), { className: 'site' }));
const texts = [...document.querySelectorAll<HTMLElement>('[data-zh]')].map((at) => [at, at.textContent] as const);
const inputs = [...document.querySelectorAll<HTMLElement>('[data-zh-input]')].map(
  (at) => [at, at.getAttribute('input')!] as const,
);

startPage('hand-written.html', () => {
  for (const [element, english] of texts) element.textContent = t(english, element.dataset.zh!);
  for (const [call, english] of inputs) call.setAttribute('input', t(english, call.dataset.zhInput!));
});
