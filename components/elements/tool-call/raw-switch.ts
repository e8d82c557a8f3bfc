import { html, type TemplateResult } from 'lit';
import braces from 'lucide/dist/esm/icons/braces.mjs';
import { icon } from '../../content/icon.js';
import type { Switch } from '../../controllers/switch.js';
import type { Words } from '../../language/words.js';

export const renderRawSwitch = ({ on, toggle }: Switch, words: Words): TemplateResult =>
  html`<button type="button" class="quiet raw-switch" title=${words.say('showRaw')} aria-pressed=${on} @click=${toggle}>
    ${icon(braces)}<span class="spoken">${words.say('showRaw')}</span>
  </button>`;
