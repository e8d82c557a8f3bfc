import { defaultConverter, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { ResultSource } from '../../context/pairing.js';
import { Place } from '../../context/place.js';
import type { Fold } from '../../queries/view.js';
import { bodyStyles } from '../../renderers/body.styles.js';
import { renderCallBody, renderRawCall } from '../../renderers/call-body.js';
import { callRow } from '../../renderers/call-row.js';
import { renderErrorLine, tellingLineOf } from '../../renderers/error-line.js';
import { isLive } from '../../renderers/outcome.js';
import { rendererListeners } from '../../renderers/registry.js';
import type { RenderContext, RenderedCall } from '../../renderers/renderer.js';
import { reportOf, type Counts } from '../../queries/tally.js';
import type { Status } from '../../model/items.js';
import { asNumber, parseJson } from '../../text/narrow.js';
import { Counter } from '../../controllers/counter.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { SearchableBlock } from '../../controllers/search/searchable-block.js';
import { actionOf } from '../../actions/derive.js';
import type { Action } from '../../model/action.js';
import { toAction } from '../../model/to-action.js';
import { dataFrom } from '../../controllers/json-attribute.js';
import { inertCopy } from './inert-copy.js';
import { Disclosure } from '../../controllers/disclosure.js';
import { renderRow } from '../../controllers/row.js';
import { rowStyles } from '../../controllers/row.styles.js';
import { asStatus } from '../../controllers/status-mark.js';
import { StatusMotion } from '../../controllers/status-motion.js';
import { reflectedText, textFrom } from '../../controllers/values.js';
import { CallLinks } from './call-links.js';
import { callAnnouncement } from '../../renderers/call-announcement.js';
import { callsByPlace, type EnclosingCall, type NestedApproval } from '../../context/enclosing-call.js';
import { renderPrompt } from './prompt.js';
import { renderedResult } from './rendered-result.js';
import { Switch } from '../../controllers/switch.js';
import { toolCallStyles } from './tool-call.styles.js';

const renderTail = (output: string): TemplateResult =>
  html`<tool-terminal class="tail" exportparts="payload" streaming .content=${output}></tool-terminal>`;

/**
 * One call of a tool: its row, its input and its result.
 *
 * @tagname tool-call
 * @slot - Its `tool-result`, `subagent-activity` and `tool-approval`.
 * @fires {BlockToggleEvent} tb-toggle - The reader opened or closed it.
 * @csspart row - The button that stands for the call.
 * @csspart icon - The tool's icon.
 * @csspart label - The tool's name.
 * @csspart summary - What the call works on.
 * @csspart figures - Counts and the time taken.
 * @csspart status - The status word and icon.
 * @csspart tooltip - Cut-off text in full.
 * @csspart error - The telling line of a failure.
 * @csspart prompt - What a subagent was asked.
 * @csspart body - The input and the result, while open.
 * @csspart payload - A box of code, a diff or output.
 * @cssstate open - Its input and result are shown.
 * @cssstate running - Its `effectiveStatus`. Each of the other statuses is a state too.
 */
export class ToolCall extends LitElement implements EnclosingCall {
  static override styles = [rowStyles, bodyStyles, toolCallStyles];

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'id'];
  }

  /** The id that a result names in `for`. Use it instead of `id` for ids that come from data. */
  @property({ attribute: 'call-id', ...reflectedText }) callId = '';
  /** The tool's name. */
  @property(reflectedText) name = '';
  /** The arguments: JSON as an attribute, a value or JSON text as a property. Invalid JSON shows as text. */
  @property({ converter: defaultConverter }) input?: unknown;
  /** What the call means, such as `{ kind: 'shell', command }`: JSON as an attribute. Without it, the name and input decide. */
  @property() action?: Action | string;
  /** The status, when the author knows it. While it is empty the call derives one. */
  @property(reflectedText) status: Status | '' = '';
  /** The fold level of this call and what it holds. */
  @property(reflectedText) fold: Fold | '' = '';
  /** Kinds of block to hide in this call. */
  @property(reflectedText) hide = '';
  /** Kinds of block to show in this call. */
  @property(reflectedText) show = '';
  /** How long the call took, in milliseconds. */
  @property({ type: Number }) duration?: number;
  /** Live output so far. */
  @property() output?: string;
  /** @internal The feed's count of the calls inside, which may not be drawn. */
  @property({ attribute: false }) counts?: Counts;

  readonly #place: Place = new Place(this, { provides: true, overrides: () => this, onLink: () => this.#link() });
  readonly #links = new CallLinks(this);
  readonly #language = new NearestLanguage(this);
  readonly #counter = new Counter(this.#place, 'item', () => this.counts);
  readonly #disclosure = new Disclosure(this, this.#place, { id: () => this.key });
  readonly #raw = new Switch(this.#place, () => this.key && `raw:${this.key}`);
  readonly #wholePrompt = new Switch(this.#place, () => this.key && `prompt:${this.key}`);
  #linkedKey = '';
  #parsed?: { readonly from: string; readonly value: unknown };
  #meaning?: { readonly from: readonly unknown[]; readonly action: Action };
  #slotted?: ResultSource;
  #drawnStatus?: Status;

  constructor() {
    super();
    callsByPlace.set(this.#place, this);
    new StatusMotion(this, () => this.effectiveStatus, this.#announce.bind(this));
    new SearchableBlock(this.#place, {
      describe: () => {
        const { id, status, input, result } = this.#rendered;
        return { callId: id || undefined, status, contents: { input, result, output: this.output } };
      },
      showWhole: ({ index, early }) => (this.#wholePrompt.on ||= index < early),
      showRaw: () => !this.#raw.on && (this.#raw.on = true),
    });
  }

  /** The status that is shown: `status` if it is set, or else the one derived from the result and the approval. */
  get effectiveStatus(): Status {
    return asStatus(this.status) ?? this.#links.statusWith(this.#source);
  }

  /** @internal */
  get key(): string {
    return textFrom(this.callId) || this.id;
  }

  /** @internal */
  get parsedInput(): unknown {
    const { input } = this;
    if (typeof input !== 'string') return input;
    if (this.#parsed?.from !== input) this.#parsed = { from: input, value: parseJson(input) ?? (input || undefined) };
    return this.#parsed.value;
  }

  /** @internal */
  get effectiveAction(): Action {
    const call = { name: textFrom(this.name), input: this.parsedInput, result: this.#source?.result };
    const from = [this.action, call.name, call.input, call.result];
    if (!this.#meaning || from.some((value, index) => value !== this.#meaning?.from[index])) {
      this.#meaning = { from, action: toAction(dataFrom(this.action)) ?? actionOf(call) };
    }
    return this.#meaning.action;
  }

  get #rendered(): RenderedCall {
    const source = this.#source;
    return {
      id: this.key,
      name: textFrom(this.name),
      input: this.parsedInput,
      action: this.effectiveAction,
      status: this.effectiveStatus,
      result: source && renderedResult(source.result),
      durationMs: asNumber(this.duration),
      callCount: this.#counter.counts.calls,
    };
  }

  get #source(): ResultSource | undefined {
    const { pairing } = this.#place.scope;
    return this.#links.result ?? pairing.resultFor(this.key);
  }

  get #context(): RenderContext {
    return { words: this.#language.words, cwd: this.#place.view.cwd };
  }

  /** @internal */
  showsChildrenOf(result: ResultSource): boolean {
    return result === this.#links.result && this.#disclosure.open && !this.#raw.on;
  }

  /** @internal */
  addResult(result: ResultSource): () => void {
    return this.#links.addResult(result);
  }

  /** @internal */
  addApproval(approval: NestedApproval): () => void {
    return this.#links.addApproval(approval);
  }

  override attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    super.attributeChangedCallback(name, before, value);
    if (name === 'id') this.requestUpdate();
  }

  #link(): () => void {
    const update = (): void => this.requestUpdate();
    const key = (this.#linkedKey = this.key);
    const unpair = key ? this.#place.scope.pairing.addCall(key, this) : undefined;
    rendererListeners.add(update);
    return () => {
      unpair?.();
      rendererListeners.delete(update);
      this.#counter.withdraw();
    };
  }

  #announce(): void {
    // The feed announces from the model, which also knows the calls that are not drawn.
    const text = this.counts ? undefined : callAnnouncement(this.#rendered, this.#context);
    if (text) this.#place.scope.announce?.(text);
  }

  protected override update(changed: PropertyValues): void {
    if (this.key !== this.#linkedKey) this.#place.join();
    const status = this.effectiveStatus;
    if (this.isConnected) this.#counter.report(reportOf(this.#rendered, this.#links.isPendingAt(status)));
    const nested = this.#links.result;
    const slotted = nested?.richNodes && this.showsChildrenOf(nested) ? nested : undefined;
    if (slotted !== this.#slotted) this.#links.updateResults();
    if (status !== this.#drawnStatus || changed.size > 0) this.#links.updateApprovals();
    this.#slotted = slotted;
    this.#drawnStatus = status;
    super.update(changed);
  }

  protected override render(): unknown {
    const call = this.#rendered;
    const context = this.#context;
    const { words } = context;
    const { open, slim } = this.#disclosure;
    const description = callRow(call, context);
    const figures = call.durationMs
      ? [...description.figures, { text: words.duration(call.durationMs) }]
      : description.figures;
    const prompt = call.action.kind === 'delegate' ? call.action.prompt : undefined;
    const isAgent = prompt !== undefined || call.callCount > 0;
    const showsPrompt = prompt && !this.#place.view.hidden.includes('subagent-prompt');
    const asked = showsPrompt ? renderPrompt(prompt, this.#wholePrompt.on, this.#wholePrompt.toggle, words) : nothing;
    const body = open ? this.#renderBody(call, context) : slim ? nothing : this.#renderGlimpse(call);
    return html`${renderRow({ ...description, figures, status: call.status, disclosure: this.#disclosure }, words)}
      <div class=${isAgent ? 'under rule' : 'under'}>
        ${isAgent ? asked : body}<slot></slot>${isAgent ? body : nothing}
        ${open ? this.#renderRawSwitch(context) : nothing}
      </div>`;
  }

  #renderBody(call: RenderedCall, context: RenderContext): unknown {
    if (this.#raw.on) return html`<div part="body" class="opened">${renderRawCall(call, context)}</div>`;
    // A pending approval already shows what would happen.
    if (this.#links.isPendingAt(call.status)) return nothing;
    const source = this.#source;
    // No renderer draws a result that is the author's own markup. A nested one is slotted, and any other is copied.
    const markup = source?.richNodes;
    const body = renderCallBody(
      markup ? { ...call, result: undefined } : call,
      textFrom(this.output) || undefined,
      context,
    );
    const copy =
      markup && source !== this.#links.result ? html`<div class="copied">${inertCopy(markup)}</div>` : nothing;
    return html`<div part="body" class="opened">${body}${copy}</div>`;
  }

  #renderRawSwitch({ words }: RenderContext): TemplateResult {
    const { on, toggle } = this.#raw;
    return html`<div class="opened">
      <button type="button" class="quiet raw-switch" aria-pressed=${on} @click=${toggle}>
        ${words.say('showRaw')}
      </button>
    </div>`;
  }

  #renderGlimpse(call: RenderedCall): unknown {
    if (call.status === 'error') return renderErrorLine(tellingLineOf(call));
    return isLive(call) && this.output ? renderTail(textFrom(this.output)) : nothing;
  }
}
