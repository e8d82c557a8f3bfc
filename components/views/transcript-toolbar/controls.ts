/** The toolbar's search field, its way to the failures, and its menu. */
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import chevronDown from 'lucide/dist/esm/icons/chevron-down.mjs';
import chevronUp from 'lucide/dist/esm/icons/chevron-up.mjs';
import eyeOff from 'lucide/dist/esm/icons/eye-off.mjs';
import searchIcon from 'lucide/dist/esm/icons/search.mjs';
import sliders from 'lucide/dist/esm/icons/sliders-horizontal.mjs';
import cross from 'lucide/dist/esm/icons/x.mjs';
import { icon, type IconShape } from '../../content/icon.js';
import { isTab } from '../../dom/focus.js';
import '../../language/en/toolbar.js';
import type { Strings } from '../../language/languages.js';
import type { Words } from '../../language/words.js';
import { FOLDS, KINDS, type Fold, type Kind } from '../../queries/view.js';
import type { Search } from '../../search/search.js';
import { floatBeside } from '../../templates/tooltip.js';
import type { Failures } from './failures.js';

export function renderSearchField(search: Search, words: Words): TemplateResult {
  const { query, count, position } = search;
  const onKey = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === 'Enter') void search.step(event.shiftKey ? -1 : 1);
    else if (event.key === 'Escape' && query) search.setQuery('');
    else return;
    event.preventDefault();
  };
  const stepButton = (direction: 1 | -1, shape: IconShape, label: string): TemplateResult =>
    html`<button
      type="button"
      class="icon-button step"
      aria-label=${label}
      title=${label}
      ?disabled=${!count}
      @click=${() => search.step(direction)}
    >
      ${icon(shape)}
    </button>`;
  const clear = (event: Event): void => {
    search.setQuery('');
    (event.currentTarget as Element).parentElement?.querySelector('input')?.focus();
  };
  // Escape does the same, so the keyboard is spared a stop.
  const clearButton = html`<button
    type="button"
    class="icon-button step"
    tabindex="-1"
    aria-label=${words.say('searchClear')}
    title=${words.say('searchClear')}
    @click=${clear}
  >
    ${icon(cross)}
  </button>`;
  const counted = count
    ? words.say(search.hasMore ? 'searchPositionOfMany' : 'searchPosition', { position, count })
    : words.say('searchNothing');
  return html`<div part="search" class="control search ${query ? 'filled' : ''}">
    <label>
      ${icon(searchIcon)}
      <input
        type="search"
        autocomplete="off"
        spellcheck="false"
        aria-label=${words.say('search')}
        placeholder=${words.say('searchPlaceholder')}
        .value=${query}
        @input=${(event: Event) => search.setQuery((event.target as HTMLInputElement).value)}
        @keydown=${onKey}
      />
    </label>
    <span class="count" role="status">${count === undefined ? '' : counted}</span>
    ${query ? [stepButton(-1, chevronUp, words.say('searchPrevious')), stepButton(1, chevronDown, words.say('searchNext')), clearButton] : nothing}
  </div>`;
}

/** A run with no failures has no button, unless that would take the focus away with it. */
export function renderFailureButton(
  { count, position }: Failures,
  hasFocus: boolean,
  showNext: () => void,
  words: Words,
): unknown {
  if (!count && !hasFocus) return nothing;
  const tally = position ? `${words.number(position)}/${words.number(count)}` : words.number(count);
  const progress = position ? words.say('failurePosition', { position, count }) : '';
  return html`<button type="button" part="button" class="control failure" @click=${showNext}>
      ${words.say(count ? 'nextFailure' : 'noFailures')} <span class="tally" ?hidden=${!count}>${tally}</span>
    </button>
    <span class="progress spoken" role="status">${progress}</span>`;
}

const FOLD_NAMES = { line: 'foldLine', header: 'foldHeader', full: 'foldFull' } as const;

const KIND_NAMES: Record<Kind, keyof Strings> = {
  thinking: 'kindThinking',
  'subagent-prompt': 'kindPrompts',
  'subagent-activity': 'kindActivity',
  notices: 'kindNotices',
};

function positionMenu(event: ToggleEvent): void {
  const menu = event.currentTarget as HTMLElement;
  if (event.newState !== 'open' || !menu.previousElementSibling) return;
  const open = new AbortController();
  void floatBeside(menu.previousElementSibling, menu, 'bottom-end', open.signal);
  menu.addEventListener('beforetoggle', () => open.abort(), { once: true });
}

/** The browser closes a popover for Escape and for a press outside it, but not when Tab leaves it. */
function closeBehindTab(event: KeyboardEvent): void {
  const menu = (event.currentTarget as Element).querySelector<HTMLElement>(':popover-open');
  if (menu && isTab(event)) setTimeout(() => menu.matches(':popover-open:not(:focus-within)') && menu.hidePopover());
}

interface ViewMenu {
  readonly fold: Fold;
  readonly hidden: readonly Kind[];
  setFold(fold: Fold): void;
  setShown(kind: Kind, shown: boolean): void;
}

export function renderViewMenu(view: ViewMenu, words: Words): TemplateResult {
  const { fold, hidden } = view;
  const renderLevel = (level: Fold): TemplateResult =>
    html`<button type="button" part="button" aria-pressed=${level === fold} @click=${() => view.setFold(level)}>
      ${words.say(FOLD_NAMES[level])}
    </button>`;
  const renderKind = (kind: Kind): TemplateResult =>
    html`<label>
      <input
        type="checkbox"
        name=${kind}
        .checked=${live(!hidden.includes(kind))}
        @change=${() => view.setShown(kind, hidden.includes(kind))}
      />
      ${words.say(KIND_NAMES[kind])}
    </label>`;
  return html`<div class="view ${hidden.length ? 'hides' : ''}" @keydown=${closeBehindTab}>
    <button type="button" part="button" class="control" popovertarget="menu">
      ${icon(hidden.length ? eyeOff : sliders)}${words.say('viewMenu')}
    </button>
    <div
      id="menu"
      part="menu"
      class="menu"
      popover
      role="group"
      aria-label=${words.say('viewMenu')}
      @beforetoggle=${positionMenu}
    >
      <div id="levels" class="caption">${words.say('foldLevel')}</div>
      <div class="folds" role="group" aria-labelledby="levels">${FOLDS.map(renderLevel)}</div>
      <div id="kinds" class="caption">${words.say('showMenu')}</div>
      <div role="group" aria-labelledby="kinds">${KINDS.map(renderKind)}</div>
    </div>
  </div>`;
}
