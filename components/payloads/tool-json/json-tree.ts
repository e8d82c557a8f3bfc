import { html, nothing, type ReactiveElement, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import { ref } from 'lit/directives/ref.js';
import chevron from 'lucide/dist/esm/icons/chevron-right.mjs';
import { icon } from '../../content/icon.js';
import type { Words } from '../../language/words.js';
import { drawnAt, drawnName, isBranch, valueAt } from '../../queries/data.js';
import {
  childrenOf,
  kindOf,
  pathOf,
  previewOf,
  treeOf,
  valueText,
  WHOLE_UP_TO,
  type DataNode,
} from '../../queries/data-tree.js';
import { LineWindow } from './line-window.js';

/** Any value as lines that fold. */
export class JsonTree {
  readonly window: LineWindow;
  /** A text that its line has no room for, and that the reader asked to see. */
  wholeText?: string;
  /** Which branches the reader opened or closed. By path, so that they outlast a value that grows. */
  choices = new Map<string, boolean>();
  readonly #host: ReactiveElement;
  #roots: DataNode[] = [];
  #lines: DataNode[] = [];

  constructor(host: ReactiveElement) {
    this.#host = host;
    this.window = new LineWindow(host);
  }

  get isEmpty(): boolean {
    return this.#roots.length === 0;
  }

  set(value: object, keys: readonly string[]): void {
    this.#roots = treeOf(value, keys);
    this.wholeText = undefined;
    for (const [path, isOpen] of this.choices) {
      const node = this.#nodesAlong(JSON.parse(path) as string[]).at(-1);
      if (node && JSON.stringify(pathOf(node)) === path) node.isOpen = isOpen;
    }
    this.#list();
  }

  /** Opens the closed lines that `wasOpened` names, unless the reader has chosen otherwise since. */
  takeOver(wasOpened: (path: readonly string[]) => boolean): void {
    // A plain form has no lines for more.
    if (this.#roots.length > WHOLE_UP_TO) return;
    for (const node of this.#lines) {
      const path = pathOf(node);
      if (!node.isOpen && !this.choices.has(JSON.stringify(path)) && wasOpened(path)) this.#toggle(node);
    }
  }

  /** Opens the way to a key or a value, and gives its element. A value that its line cuts short is shown whole instead. */
  async reveal(path: readonly string[], part: 'key' | 'value'): Promise<Element | undefined> {
    const nodes = this.#nodesAlong(path);
    const node = nodes.pop();
    if (!node) return undefined;
    for (const around of nodes) this.#choose(around, true);
    this.#list();
    const text = part === 'value' ? drawnAt(node.holder, node.key) : '';
    this.wholeText = this.window.cut(text) === text ? undefined : text;
    await this.#host.updateComplete;
    const line = await this.window.show(this.#lines.indexOf(node));
    return (this.wholeText === undefined && line?.querySelector(`.${part}`)) || undefined;
  }

  render(words: Words): TemplateResult {
    this.window.setCount(this.#lines.length);
    const lines = this.window.renderLines((index, tabIndex) => this.#renderLine(index, tabIndex, words));
    return this.window.renderBox(
      html`<div class="before"></div>
        <div part="tree" class="tree" role="tree" aria-label=${words.say('boxData')}>${lines}</div>
        <div class="after"></div>`,
      (event) => this.#onKey(event),
    );
  }

  #renderLine(index: number, tabIndex: number, words: Words): TemplateResult {
    const node = this.#lines[index];
    if (!node) return html``;
    const { holder, key, branch, isOpen = false } = node;
    const value = valueAt(holder, key);
    const whole = valueText(node);
    const text = this.window.cut(whole);
    const opens = branch !== undefined || text !== whole;
    const preview = branch && (!isOpen || Array.isArray(branch)) ? previewOf(branch, words) : '';
    const indent = (line?: Element): void =>
      (line as HTMLElement | undefined)?.style.setProperty('--level', String(node.level - 1));
    // prettier-ignore
    return html`<div
      class="entry"
      role="treeitem"
      data-line=${index}
      tabindex=${tabIndex}
      aria-level=${node.level}
      aria-posinset=${node.position}
      aria-setsize=${node.siblings}
      aria-expanded=${ifDefined(opens ? (branch ? isOpen : this.wholeText === whole) : undefined)}
      ${ref(indent)}
      @click=${() => getSelection()?.type === 'Range' || this.#toggle(node)}
    >${opens ? icon(chevron) : nothing}<bdi class=${Array.isArray(holder) ? 'index' : 'key'}>${drawnName(key)}</bdi> ${
      branch ? html`<span class="preview">${preview}</span>` : html`<bdi class="value ${kindOf(value)}">${text}</bdi>`}</div>`;
  }

  #nodesAlong(path: readonly string[]): DataNode[] {
    const nodes: DataNode[] = [];
    for (const key of path) {
      const last = nodes.at(-1);
      const node = (last ? childrenOf(last) : this.#roots).find((each) => each.key === key);
      if (!node) break;
      nodes.push(node);
    }
    return nodes;
  }

  #list(): void {
    const lines: DataNode[] = [];
    const add = (nodes: readonly DataNode[]): void => {
      for (const node of nodes) {
        lines.push(node);
        if (node.isOpen) add(childrenOf(node));
      }
    };
    add(this.#roots);
    this.#lines = lines;
    this.window.setCount(lines.length);
  }

  #choose(node: DataNode, isOpen: boolean): void {
    node.isOpen = isOpen;
    this.choices.set(JSON.stringify(pathOf(node)), isOpen);
    this.#host.requestUpdate();
  }

  #toggle(node: DataNode): void {
    if (node.branch) {
      this.#choose(node, !node.isOpen);
      return this.#list();
    }
    const text = isBranch(valueAt(node.holder, node.key)) ? '' : drawnAt(node.holder, node.key);
    this.wholeText = this.wholeText === text || this.window.cut(text) === text ? undefined : text;
    this.#host.requestUpdate();
  }

  #onKey(event: KeyboardEvent): void {
    const { active } = this.window;
    const node = this.#lines[active];
    const { key } = event;
    if (!node || !['Enter', ' ', 'ArrowRight', 'ArrowLeft'].includes(key)) return;
    const isPress = !key.startsWith('Arrow');
    if (isPress || (node.branch && Boolean(node.isOpen) !== (key === 'ArrowRight'))) this.#toggle(node);
    else if (key === 'ArrowRight' && node.branch) void this.window.focus(active + 1);
    else if (key === 'ArrowLeft' && node.parent) void this.window.focus(this.#lines.lastIndexOf(node.parent, active));
    // Otherwise the arrow scrolls a wide box.
    else return;
    event.preventDefault();
  }
}
