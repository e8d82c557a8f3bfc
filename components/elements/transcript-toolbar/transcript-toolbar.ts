import type { PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { Place } from '../../context/place.js';
import { baseStyles } from '../../styles/base.styles.js';
import { DetailedElement } from '../detailed-element.js';
import type { ToolTranscript } from '../tool-transcript/tool-transcript.js';
import { textFrom } from '../values.js';
import { readView } from './stored-view.js';
import type { ToolbarView } from './toolbar-view.js';
import { transcriptToolbarStyles } from './transcript-toolbar.styles.js';

/**
 * The fold level, the visibility switches, search and "next failure" for the root around it. It shows what the root
 * holds, and only asks for changes.
 *
 * @tagname transcript-toolbar
 * @slot - Controls of your own, at the end of the bar.
 * @csspart button - Each button.
 * @csspart menu - The list of visibility switches.
 * @csspart search - The search field.
 */
export class TranscriptToolbar extends DetailedElement {
  static override styles = [baseStyles, transcriptToolbarStyles];

  /** Keeps the reader's settings in `localStorage` under this key. */
  @property({ attribute: 'storage-key' }) storageKey = '';

  readonly #place = new Place(this);
  #restored?: { readonly key: string; readonly root: Element };
  #view?: ToolbarView;
  /** The settings when the toolbar connected. A write since then beats what was stored. */
  #initial?: string;

  get #root(): ToolTranscript | undefined {
    return this.#place.ancestors.map(({ host }) => host).find((host): host is ToolTranscript => 'requestView' in host);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#initial = this.#writtenSettings();
  }

  #writtenSettings(): string | undefined {
    const root = this.closest('tool-transcript');
    return root?.hasUpdated === undefined ? undefined : [root.fold, root.hide, root.show].join();
  }

  protected override updated(changed: PropertyValues): void {
    const key = textFrom(this.storageKey);
    const root = this.#root;
    if (!key || !root || (key === this.#restored?.key && root === this.#restored.root)) return;
    const wasWritten =
      !this.#restored &&
      changed.get('storageKey') === undefined &&
      (this.#initial ?? this.#writtenSettings()) !== this.#writtenSettings();
    this.#restored = { key, root };
    const stored = readView(key);
    if (stored && !wasWritten) root.requestView(stored);
  }

  protected override render(): unknown {
    return this.withDetails(({ ToolbarView }) =>
      (this.#view ??= new ToolbarView(this, this.#place, () => this.#root)).render(),
    );
  }
}
