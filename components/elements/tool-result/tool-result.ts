import { adoptStyles, html, LitElement, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { tick } from '../../context/choices.js';
import { Place } from '../../context/place.js';
import { toContent, unwrapResultText } from '../../model/content-blocks.js';
import type { Result, ResultDetails } from '../../model/items.js';
import { isFields } from '../../text/narrow.js';
import { ChildContent } from '../../controllers/child-content.js';
import { LateBuild } from '../../controllers/late-build.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { SearchableBlock } from '../../search/searchable-block.js';
import { bodyStyles } from '../../renderers/body.styles.js';
import { renderLoneResult } from '../../renderers/call-body.js';
import { renderRow } from '../../templates/row.js';
import { rowStyles } from '../../templates/row.styles.js';
import { setState } from '../../styles/dynamic-styles.js';
import { callAround } from '../../context/enclosing-call.js';
import { reflectedText, textFrom } from '../../dom/converters.js';
import { loneResultRow } from '../../renderers/block-rows.js';

/**
 * What a call returned. Nest it in the call, or name the call in `for` and put it anywhere under the same root. The
 * call draws it; until the call turns up, it shows in place.
 *
 * @tagname tool-result
 * @slot - Text, or markup of your own. Nested markup stays live; with `for` the call draws an inert copy.
 * @csspart row - The label of an unmatched result.
 * @csspart body - The content of an unmatched result.
 * @csspart payload - A box of output.
 * @cssstate unmatched - It has no call.
 */
export class ToolResult extends LitElement {
  static override styles = [rowStyles, bodyStyles];

  /** The `id` or `call-id` of its call. */
  @property(reflectedText) for = '';
  /** The id of an unmatched result in its transcript. */
  @property({ attribute: 'block-id', ...reflectedText }) blockId = '';
  /** The call failed. */
  @property({ type: Boolean, reflect: true }) error = false;
  /** Text, used exactly, or an array of content blocks. It wins over children. */
  @property({ attribute: false }) content?: unknown;
  /** Content blocks as JSON, for markup that cannot set `content`. They win over children. */
  @property({ type: Array }) blocks?: readonly unknown[];
  /** What the source knows beyond the content: `stderr`, `exitCode`, `patch`. JSON as an attribute. */
  @property({ type: Object }) details?: ResultDetails;
  /** Child text is used exactly, and not dedented. */
  @property({ type: Boolean }) verbatim = false;
  /** @internal */
  arrivedAt = 0;

  readonly #place: Place = new Place(this, { provides: true, onLink: () => this.#link() });
  readonly #language = new NearestLanguage(this);
  readonly #children = new ChildContent(this, () => this.#changed());
  #lateBuild?: LateBuild;
  #result?: Result;
  #nodes?: readonly Node[];
  #linkedTo = '';
  #isStyled = false;

  constructor() {
    super();
    new SearchableBlock(this.#place, {
      describe: () => (this.#unmatched ? { contents: { result: this.result } } : undefined),
      showWhole: () => this.#lateBuild?.build(),
      textRoot: () => (this.richNodes ? this : undefined),
    });
  }

  /** @internal */
  get result(): Result {
    if (this.#result) return this.#result;
    const content = toContent(this.#given ?? unwrapResultText(this.#children.textUnless(undefined, this.verbatim)));
    const details = isFields(this.details) ? this.details : undefined;
    return (this.#result = { content, error: Boolean(this.error), details });
  }

  /** @internal */
  get richNodes(): readonly Node[] | undefined {
    if (this.#given !== undefined || !this.#children.hasElements) return undefined;
    return (this.#nodes ??= [...this.childNodes]);
  }

  get #unmatched(): boolean {
    return !callAround(this.#place) && !this.#place.scope.pairing.hasCall(textFrom(this.for));
  }

  get #given(): unknown {
    return this.content ?? this.blocks ?? undefined;
  }

  override connectedCallback(): void {
    // A result that a framework only moves is no newer for it.
    this.arrivedAt ||= tick();
    this.#result = this.#nodes = undefined;
    super.connectedCallback();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    queueMicrotask(() => {
      if (!this.isConnected) this.arrivedAt = 0;
    });
  }

  /** Most results are drawn by their call, and style sheets cost time even in a shadow root that stays empty. */
  protected override createRenderRoot(): ShadowRoot {
    return this.shadowRoot ?? this.attachShadow({ mode: 'open' });
  }

  #link(): (() => void) | undefined {
    const id = (this.#linkedTo = textFrom(this.for));
    const call = callAround(this.#place);
    if (call) return call.addResult(this);
    return id ? this.#place.scope.pairing.addResult(id, this) : undefined;
  }

  #changed(): void {
    this.#result = this.#nodes = undefined;
    const call = callAround(this.#place);
    if (call) call.requestUpdate();
    else this.#place.scope.pairing.notifyCalls(this.#linkedTo);
  }

  protected override update(changed: PropertyValues): void {
    if (textFrom(this.for) !== this.#linkedTo) {
      this.arrivedAt = tick();
      this.#place.join();
    }
    // Before the first update the call has read the same values already, unless they were set after it drew.
    if (changed.size > 0 && (this.hasUpdated || this.#isStale)) this.#changed();
    super.update(changed);
  }

  get #isStale(): boolean {
    const read = this.#result;
    return read !== undefined && (read.error !== Boolean(this.error) || read.content !== (this.#given ?? read.content));
  }

  protected override render(): unknown {
    const unmatched = this.#unmatched;
    const slotted = this.richNodes && callAround(this.#place)?.showsChildrenOf(this);
    setState(this, 'unmatched', unmatched);
    if (!slotted && !unmatched) return nothing;
    if (!this.#isStyled) adoptStyles(this.renderRoot as ShadowRoot, ToolResult.elementStyles);
    this.#isStyled = true;
    if (slotted) return html`<slot></slot>`;
    const { words } = this.#language;
    const context = { words, cwd: this.#place.view.cwd };
    const drawRow = (): unknown => renderRow(loneResultRow(textFrom(this.for), this.error, words), words);
    const standIn = (this.#lateBuild ??= new LateBuild(this)).standIn(false, drawRow);
    if (standIn) return standIn;
    return html`${drawRow()}
      <div part="body" class="body">
        ${this.richNodes ? html`<slot></slot>` : renderLoneResult(this.result, context)}
      </div>`;
  }
}
