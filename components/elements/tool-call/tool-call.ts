import { defaultConverter, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { ResultSource } from '../../context/pairing.js';
import { Place } from '../../context/place.js';
import type { Fold } from '../../context/view.js';
import { describeCall, promptOf } from '../../renderers/describe-call.js';
import { renderErrorLine, tellingLineOf } from '../../renderers/error-line.js';
import { isLive } from '../../renderers/outcome.js';
import { rendererListeners } from '../../renderers/registry.js';
import type { RenderContext, RenderedCall } from '../../renderers/renderer.js';
import { contextKindOf, isActive, type Counts } from '../../rows/tally.js';
import type { Status } from '../../transcript/items.js';
import { asNumber, parseJson } from '../../transcript/narrow.js';
import { Reporter, tallyAt } from '../counter.js';
import { DetailedElement, details } from '../detailed-element.js';
import { Disclosure } from '../disclosure.js';
import { renderRow } from '../row.js';
import { rowStyles } from '../row.styles.js';
import { asStatus } from '../tool-status/status-mark.js';
import { StatusMotion } from '../tool-status/status-motion.js';
import { reflectedText, textFrom } from '../values.js';
import { CallLinks } from './call-links.js';
import { callNews } from './call-news.js';
import { callsByPlace, type EnclosingCall, type NestedApproval } from './nested.js';
import { renderPrompt } from './prompt.js';
import { renderedResult } from './rendered-result.js';
import { Switch } from './switch.js';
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
export class ToolCall extends DetailedElement implements EnclosingCall {
  static override styles = [rowStyles, toolCallStyles];

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'id'];
  }

  /** The id that a result names in `for`. Use it instead of `id` for ids that come from data. */
  @property({ attribute: 'call-id', ...reflectedText }) callId = '';
  /** The tool's name, which picks the renderer. */
  @property(reflectedText) name = '';
  /** The arguments: JSON as an attribute, a value or JSON text as a property. Invalid JSON shows as text. */
  @property({ converter: defaultConverter }) input?: unknown;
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
  readonly #reporter = new Reporter(this.#place);
  readonly #disclosure = new Disclosure(this, this.#place, { id: () => this.key });
  /** @internal */
  readonly raw = new Switch(this.#place, () => this.key && `raw:${this.key}`);
  /** @internal */
  readonly wholePrompt = new Switch(this.#place, () => this.key && `prompt:${this.key}`);
  #linkedKey = '';
  #parsed?: { readonly from: string; readonly value: unknown };
  #slotted?: ResultSource;
  #drawnStatus?: Status;

  constructor() {
    super();
    callsByPlace.set(this.#place, this);
    new StatusMotion(this, () => this.effectiveStatus, this.#announce.bind(this));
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
  get rendered(): RenderedCall {
    const source = this.#source;
    return {
      id: this.key,
      name: textFrom(this.name),
      input: this.parsedInput,
      status: this.effectiveStatus,
      result: source && renderedResult(source.result),
      durationMs: asNumber(this.duration),
      callCount: (this.counts ?? tallyAt(this.#place)?.counts)?.calls ?? 0,
    };
  }

  get #source(): ResultSource | undefined {
    const { pairing } = this.#place.scope;
    return this.#links.result ?? pairing.resultFor(this.key);
  }

  get #context(): RenderContext {
    return { words: this.nearestLanguage.words, cwd: this.#place.view.cwd };
  }

  /** @internal */
  showsChildrenOf(result: ResultSource): boolean {
    return result === this.#links.result && this.#disclosure.open && !this.raw.on;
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
      this.#reporter.withdraw();
    };
  }

  #announce(): void {
    // The feed announces from the model, which also knows the calls that are not drawn.
    const news = this.counts ? undefined : callNews(this.rendered, this.#context);
    if (news) this.#place.scope.announce?.(news);
  }

  protected override update(changed: PropertyValues): void {
    if (this.key !== this.#linkedKey) this.#place.join();
    const status = this.effectiveStatus;
    const name = textFrom(this.name);
    if (!this.counts && this.isConnected) {
      const call = { name, input: this.parsedInput };
      this.#reporter.report({ status, call, kind: contextKindOf(name), pending: this.#links.isPendingAt(status) });
    }
    // A live run is about to show output or to ask for approval.
    if (status !== this.#drawnStatus && isActive(status)) void details.fetch();
    const nested = this.#links.result;
    const slotted = nested?.richNodes && this.showsChildrenOf(nested) ? nested : undefined;
    if (slotted !== this.#slotted) this.#links.updateResults();
    if (status !== this.#drawnStatus || changed.size > 0) this.#links.updateApprovals();
    this.#slotted = slotted;
    this.#drawnStatus = status;
    super.update(changed);
  }

  protected override render(): unknown {
    const call = this.rendered;
    const context = this.#context;
    const { words } = context;
    const { open, slim } = this.#disclosure;
    const description = describeCall(call, context);
    const figures = call.durationMs
      ? [...description.figures, { text: words.duration(call.durationMs) }]
      : description.figures;
    const prompt = promptOf(call);
    const isAgent = prompt !== undefined || call.callCount > 0;
    const showsPrompt = prompt && !this.#place.view.hidden.includes('subagent-prompt');
    const asked = showsPrompt ? renderPrompt(prompt, this.wholePrompt.on, this.wholePrompt.toggle, words) : nothing;
    const body = open ? this.#renderDetail(call, context) : slim ? nothing : this.#renderGlimpse(call);
    return html`${renderRow({ ...description, figures, status: call.status, disclosure: this.#disclosure }, words)}
      <div class=${isAgent ? 'under rule' : 'under'}>
        ${isAgent ? asked : body}<slot></slot>${isAgent ? body : nothing}
        ${open ? details.module?.renderRawSwitch(this.raw.on, this.raw.toggle, context) : nothing}
      </div>`;
  }

  #renderDetail(call: RenderedCall, context: RenderContext): unknown {
    const source = this.#source;
    const nodes = source?.richNodes;
    const copied = source === this.#links.result ? undefined : nodes;
    const output = textFrom(this.output) || undefined;
    const open = {
      call,
      output,
      rich: Boolean(nodes),
      copied,
      pending: this.#links.isPendingAt(call.status),
      raw: this.raw.on,
    };
    return this.withDetails(
      ({ renderDetail }) => renderDetail(this, open, context),
      call.input,
      call.result?.text ?? output,
    );
  }

  #renderGlimpse(call: RenderedCall): unknown {
    if (call.status === 'error') return renderErrorLine(tellingLineOf(call));
    return isLive(call) && this.output ? renderTail(textFrom(this.output)) : nothing;
  }
}
