import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { countIn, rangesIn } from '../../content/text-ranges.js';
import { Place, placeOf } from '../../context/place.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { drawnAt, drawnName, isBranch, keysBeside, spotsIn, tableOf, type Spot } from '../../queries/data.js';
import { rangeAt } from '../../search/drawn-matches.js';
import { baseStyles } from '../../styles/base.styles.js';
import { payloadStyles, syntaxStyles } from '../../styles/payload.styles.js';
import { dataIn, exactJson } from '../../text/json-text.js';
import { JsonTable } from './json-table.js';
import { JsonTree } from './json-tree.js';
import { keepChoices, keptChoices, wasOpenedPlain } from './kept-choices.js';
import { toolJsonStyles } from './tool-json.styles.js';

/** A number stays text, which keeps its digits. */
function fromAttribute(json: string | null): unknown {
  const [value = json ?? undefined] = json?.trim().startsWith('"') ? ((dataIn(`[${json}]`) ?? []) as unknown[]) : [];
  return value;
}

/**
 * Any value: a list of like records as a table that can be sorted, and anything else as a tree that folds.
 *
 * @tagname tool-json
 * @csspart payload - The box.
 * @csspart table - The table of records.
 * @csspart tree - The tree.
 * @cssprop --tb-payload-background - The ground of the box.
 * @cssprop --tb-payload-height - The height of the box when very long code scrolls inside it.
 */
export class ToolJson extends LitElement {
  static override styles = [baseStyles, payloadStyles, syntaxStyles, toolJsonStyles];

  /** The value. The JSON text of an object or a list is read with every digit of its numbers. */
  @property({ converter: { fromAttribute } }) value?: unknown;
  /** Draws a tree, also for a list of like records. */
  @property({ type: Boolean }) tree = false;

  readonly #place = new Place(this, { provides: true });
  readonly #language = new NearestLanguage(this);
  readonly #tree = new JsonTree(this);
  readonly #table = new JsonTable(this);
  /** Nothing, for a single value or an empty one. */
  #data?: object;

  constructor() {
    super();
    this.#place.searchable = {
      findDrawn: (pattern, most) => {
        if (!this.#data) return this.#wholeView?.findDrawn?.(pattern, most) ?? [];
        let count = 0;
        for (const { text } of this.#spots) if ((count += countIn(text, pattern, most - count)) >= most) break;
        return [{ count, show: (index) => this.#showMatch(pattern, index) }];
      },
    };
  }

  get #spots(): Iterable<Spot> {
    return this.#data ? spotsIn(this.#data, this.#table.table, this.#table.order) : [];
  }

  get #wholeView(): Place['searchable'] {
    const box = this.renderRoot.querySelector('tool-code');
    return box ? placeOf(box)?.searchable : undefined;
  }

  async #showMatch(pattern: RegExp, index: number): Promise<Range | undefined> {
    for (const spot of this.#spots) {
      const count = countIn(spot.text, pattern, index + 1);
      if (index < count) return this.#showSpot(spot, pattern, index);
      index -= count;
    }
    return undefined;
  }

  async #showSpot(spot: Spot, pattern: RegExp, index: number): Promise<Range | undefined> {
    const { path, is, isInTable } = spot;
    const [first = '', column = ''] = path;
    let element: Element | null | undefined;
    if (is === 'caption') element = this.renderRoot.querySelector('.caption');
    else if (is === 'heading')
      element = this.renderRoot.querySelectorAll('th bdi')[this.#table.table?.columns.indexOf(first) ?? 0];
    else element = await (isInTable ? this.#table.reveal(Number(first), column) : this.#tree.reveal(path, is));
    const isCutName = element && is !== 'value' && drawnName(spot.text) !== spot.text;
    if (element && !isCutName) return rangesIn(element, pattern, index + 1)[index];
    if (isCutName) {
      this.#tree.wholeText = spot.text;
      this.requestUpdate();
      await this.updateComplete;
    }
    const whole = this.renderRoot.querySelector<LitElement>(isInTable && !isCutName ? 'tool-json' : 'tool-code');
    await whole?.updateComplete;
    if (whole instanceof ToolJson)
      return whole.#showSpot({ ...spot, path: path.slice(1), isInTable: false }, pattern, index);
    return rangeAt(this.#wholeView?.findDrawn?.(pattern, index + 1) ?? [], index);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('value') && !changed.has('tree') && this.hasUpdated) return;
    const kept = this.hasUpdated ? undefined : keptChoices(this.#place);
    if (kept) [this.#tree.choices, this.#table.sort] = [kept.folds, kept.sort];
    const { value } = this;
    const data = typeof value === 'string' ? dataIn(value) : value;
    this.#data = isBranch(data) && Object.keys(data).length > 0 ? data : undefined;
    const table = this.tree ? undefined : tableOf(this.#data);
    this.#table.set(table, this.#language.words.lang);
    this.#tree.set(this.#data ?? {}, this.#data ? keysBeside(this.#data, table) : []);
    if (!this.hasUpdated) this.#tree.takeOver((path) => wasOpenedPlain(this.#place, path));
  }

  protected override updated(): void {
    keepChoices(this.#place, { folds: this.#tree.choices, sort: this.#table.sort });
  }

  protected override render(): unknown {
    const data = this.#data;
    if (!data) return this.value === undefined ? nothing : this.#renderText(drawnAt([this.value], '0'));
    const { words } = this.#language;
    const { table, wholeRecord } = this.#table;
    const { wholeText } = this.#tree;
    const json = html`<tool-copy
      .text=${() => exactJson(data)}
      .label=${words.say('copyJson')}
      .word=${table && 'JSON'}
    ></tool-copy>`;
    return html`<div class="payload" part="payload">
        ${this.#tree.isEmpty ? nothing : html`<div class="text-box">${this.#tree.render(words)}${table ? nothing : html`<div class="corner">${json}</div>`}</div>`}
        ${table ? this.#table.render(table, words) : nothing}
        ${
          table
            ? html`<div class="foot">
                <span>
                  ${table.name === undefined ? nothing : html`<bdi class="caption">${drawnName(table.name)}</bdi> · `}
                  <bdi>${words.say('countRecords', { count: table.records.length })}</bdi>
                </span>
                <tool-copy
                  .text=${() => this.#table.text}
                  .label=${words.say('copyTable')}
                  .word=${words.say('boxTable')}
                ></tool-copy>
                ${json}
              </div>`
            : nothing
        }
      </div>
      ${wholeText === undefined ? nothing : this.#renderText(wholeText)}
      ${wholeRecord ? html`<tool-json exportparts="payload, tree" tree .value=${wholeRecord}></tool-json>` : nothing}`;
  }

  #renderText(text: string): TemplateResult {
    return html`<tool-code exportparts="payload" wrap max-lines="20" .content=${text}></tool-code>`;
  }
}
