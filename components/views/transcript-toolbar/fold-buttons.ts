import { html, type TemplateResult } from 'lit';
import type { Words } from '../../language/words.js';
import { FOLDS, type Fold } from '../../queries/view.js';

const NAMES = { line: 'foldLine', header: 'foldHeader', full: 'foldFull' } as const;

export const renderFoldButtons = (fold: Fold, choose: (fold: Fold) => void, words: Words): TemplateResult =>
  html`<div class="folds" role="group" aria-label=${words.say('foldLevel')}>
    ${FOLDS.map(
      (level) =>
        html`<button type="button" part="button" aria-pressed=${level === fold} @click=${() => choose(level)}>
          ${words.say(NAMES[level])}
        </button>`,
    )}
  </div>`;
