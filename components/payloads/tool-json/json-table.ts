import { html, nothing, type ReactiveElement, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import arrow from 'lucide/dist/esm/icons/arrow-up.mjs';
import { icon } from '../../content/icon.js';
import type { Words } from '../../language/words.js';
import { drawnAt, drawnName, isBranch, tableText, textAt, valueAt, type Table } from '../../queries/data.js';
import type { Fields } from '../../text/narrow.js';
import { kindOf, SHORT_CELL } from '../../queries/data-tree.js';
import { LineWindow } from './line-window.js';

export interface Sort {
  readonly column: string;
  readonly direction: 'ascending' | 'descending';
}

/** Numbers by their value, before texts by the language's order. Empty cells come last either way. */
function sorted({ records }: Table, { column, direction }: Sort, lang: string): number[] {
  const { compare } = new Intl.Collator(lang, { numeric: true });
  const sign = direction === 'ascending' ? 1 : -1;
  const cells = records.map((record) => {
    const value = valueAt(record, column) ?? undefined;
    const text = value === undefined ? undefined : textAt(record, column);
    if (text === undefined || kindOf(value) !== 'number') return text;
    return /^-?\d{16,}$/.test(text) ? BigInt(text) : (value as number);
  });
  return [...records.keys()].sort((a, b) => {
    const [left, right] = [cells[a], cells[b]];
    if (left === undefined || right === undefined) return Number(left === undefined) - Number(right === undefined);
    if (typeof left === 'string') return sign * (typeof right === 'string' ? compare(left, right) : 1);
    return sign * (typeof right === 'string' || left < right ? -1 : Number(left > right));
  });
}

/** Like records as a table that can be sorted. */
export class JsonTable {
  readonly window: LineWindow;
  table?: Table;
  /** The index of each record in the order that is shown. Nothing, while that is their own. */
  order?: readonly number[];
  /** A record that its row has no room for, and that the reader asked to see. */
  wholeRecord?: Fields;
  /** It takes effect at the next `set`. */
  sort?: Sort;
  readonly #host: ReactiveElement;
  #numeric = new Set<string>();

  constructor(host: ReactiveElement) {
    this.#host = host;
    this.window = new LineWindow(host);
    host.addController({ hostUpdated: () => this.#keepWidths() });
  }

  /** In the order that is shown. */
  get text(): string {
    const { records = [], columns = [] } = this.table ?? {};
    return tableText(this.order?.map((index) => records[index] ?? {}) ?? records, columns);
  }

  set(table: Table | undefined, lang: string): void {
    this.table = table;
    this.wholeRecord = undefined;
    const isNumeric = (column: string): boolean =>
      table?.records.every((record) => kindOf(valueAt(record, column) ?? 0) === 'number') ?? false;
    this.#numeric = new Set(table?.columns.filter(isNumeric));
    this.#sortBy(this.sort, lang);
  }

  /** Draws a record's cell, and gives its element. A record whose row cuts that cell short is shown whole instead. */
  async reveal(index: number, column: string): Promise<Element | undefined> {
    const { records = [], columns = [] } = this.table ?? {};
    const record = records[index] ?? {};
    this.wholeRecord = this.#isCut(record, column) ? record : undefined;
    const row = await this.window.show(this.order?.indexOf(index) ?? index);
    return this.wholeRecord ? undefined : row?.children[columns.indexOf(column)];
  }

  render({ name, records, columns }: Table, words: Words): TemplateResult {
    this.window.setCount(records.length);
    const spacer = (side: string): unknown =>
      this.window.isWindowed
        ? html`<tr aria-hidden="true">
            <td class=${side} colspan=${columns.length}></td>
          </tr>`
        : nothing;
    return this.window.renderBox(
      html`<table
        part="table"
        aria-rowcount=${records.length + 1}
        aria-label=${name ? drawnName(name) : words.say('boxData')}
      >
        <thead>
          <tr aria-rowindex="1">
            ${columns.map((column) => this.#renderHeading(column, words))}
          </tr>
        </thead>
        <tbody>
          ${spacer('before')}${this.window.renderLines((line, tabIndex) => this.#renderRow(line, tabIndex))}${spacer('after')}
        </tbody>
      </table>`,
      (event) => {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        this.#toggle(this.#recordAt(this.window.active));
      },
    );
  }

  #renderHeading(column: string, words: Words): TemplateResult {
    const direction = this.sort?.column === column ? this.sort.direction : undefined;
    const next =
      direction === 'descending' ? undefined : ({ column, direction: direction ? 'descending' : 'ascending' } as const);
    // prettier-ignore
    return html`<th scope="col" class=${this.#numeric.has(column) ? 'numeric' : ''} aria-sort=${ifDefined(direction)}><button
      type="button" @click=${() => this.#sortBy(next, words.lang)}
    ><bdi>${drawnName(column)}</bdi>${icon(arrow)}</button></th>`;
  }

  #renderRow(line: number, tabIndex: number): TemplateResult {
    const record = this.#recordAt(line);
    const columns = this.table?.columns ?? [];
    const opens = columns.some((column) => this.#isCut(record, column));
    const cells = columns.map((column) => {
      const value = valueAt(record, column);
      const text = value === undefined ? '' : this.window.cut(drawnAt(record, column));
      const classes = [
        this.#numeric.has(column) && 'numeric',
        text.length > SHORT_CELL && 'long',
        (value === null || isBranch(value)) && 'quiet',
      ];
      return html`<td class=${classes.filter(Boolean).join(' ')}><bdi>${text}</bdi></td>`;
    });
    return html`<tr
      class=${record === this.wholeRecord ? 'opens chosen' : opens ? 'opens' : ''}
      data-line=${line}
      tabindex=${tabIndex}
      aria-rowindex=${line + 2}
      @click=${() => opens && getSelection()?.type !== 'Range' && this.#toggle(record)}
    >
      ${cells}
    </tr>`;
  }

  #recordAt(line: number): Fields {
    return this.table?.records[this.order?.[line] ?? line] ?? {};
  }

  #isCut(record: Fields, column: string): boolean {
    const value = valueAt(record, column);
    if (isBranch(value)) return Object.keys(value).length > 0;
    const text = drawnAt(record, column);
    return this.window.cut(text) !== text;
  }

  #toggle(record: Fields): void {
    this.wholeRecord = this.wholeRecord === record ? undefined : record;
    this.#host.requestUpdate();
  }

  #sortBy(sort: Sort | undefined, lang: string): void {
    this.sort = sort && this.table?.columns.includes(sort.column) ? sort : undefined;
    this.order = this.table && this.sort && sorted(this.table, this.sort, lang);
    this.#host.requestUpdate();
  }

  /** A column never gets narrower while its rows come and go, or the table would shake as it scrolls. */
  #keepWidths(): void {
    const table = this.window.isWindowed ? this.#host.renderRoot.querySelector('table') : null;
    if (!table || table.offsetWidth <= (table.parentElement?.clientWidth ?? 0)) return;
    const headings = [...table.querySelectorAll('th')].map(
      (cell) => [cell, cell.getBoundingClientRect().width] as const,
    );
    for (const [cell, width] of headings) cell.style.minInlineSize = `${width}px`;
  }
}
