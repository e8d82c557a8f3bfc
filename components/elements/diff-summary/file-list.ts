import { html, nothing, type TemplateResult } from 'lit';
import FileDiffIcon from 'lucide/dist/esm/icons/file-diff.mjs';
import type { Place } from '../../context/place.js';
import { renderDiff } from '../../renderers/details/edit.js';
import { changeFigures } from '../../renderers/families/edit.js';
import { relativePath } from '../../renderers/paths.js';
import type { CountedChange } from '../../rows/file-changes.js';
import { addStyles } from '../../styles/add-styles.js';
import type { DetailedElement } from '../detailed-element.js';
import type { Disclosure } from '../disclosure.js';
import { BlockToggleEvent } from '../events.js';
import { renderRow } from '../row.js';
import { diffSummaryStyles } from './diff-summary.styles.js';

/** The files of an open `diff-summary`. */
export class FileList {
  readonly #host: DetailedElement;
  readonly #place: Place;
  /** What the choices are remembered by when the element has no id. */
  readonly #fileKeys = new Map<string, object>();

  constructor(host: DetailedElement, place: Place) {
    this.#host = host;
    this.#place = place;
    addStyles(host.renderRoot, diffSummaryStyles);
  }

  render(blockId: string, changes: readonly CountedChange[]): TemplateResult {
    return html`<ul part="files" class="rule">
      ${changes.map((change) => this.#renderFile(blockId, change))}
    </ul>`;
  }

  #renderFile(blockId: string, change: CountedChange): TemplateResult {
    const { words } = this.#host.nearestLanguage;
    const { path, diffs, created } = change;
    const disclosure = diffs.length ? this.#disclosureOf(blockId, path) : undefined;
    const summary = relativePath(path, this.#place.view.cwd);
    const figures = [...(created ? [{ text: words.say('newFile') }] : []), ...changeFigures(change, words)];
    return html`<li>
      ${renderRow({ icon: FileDiffIcon, label: '', summary, summaryKind: 'path', figures, disclosure }, words)}
      ${disclosure?.open ? html`<div class="body">${diffs.map((diff) => renderDiff(diff, path))}</div>` : nothing}
    </li>`;
  }

  #disclosureOf(blockId: string, path: string): Pick<Disclosure, 'open' | 'slim' | 'toggle'> {
    const { scope, view } = this.#place;
    const id = blockId && `${blockId}:${path}`;
    const key = id || (this.#fileKeys.get(path) ?? {});
    if (typeof key === 'object') this.#fileKeys.set(path, key);
    const open = scope.choices.get(key, view) ?? view.fold === 'full';
    const toggle = (): void => {
      if (!open) scope.following?.pause();
      scope.choices.set(key, !open);
      this.#host.requestUpdate();
      this.#host.dispatchEvent(new BlockToggleEvent(id, !open));
    };
    return { open, slim: false, toggle };
  }
}
