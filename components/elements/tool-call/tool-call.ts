import { defaultConverter, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { callsByPlace, type NestedApproval } from '../../context/enclosing-call.js';
import type { ResultSource } from '../../context/pairing.js';
import { Place } from '../../context/place.js';
import { promptKeyOf } from '../../context/plain-choices.js';
import { Counter } from '../../controllers/counter.js';
import { Disclosure } from '../../controllers/disclosure.js';
import { LateBuild } from '../../controllers/late-build.js';
import { StatusMotion } from '../../controllers/status-motion.js';
import { Switch } from '../../controllers/switch.js';
import { reflectedText, textFrom } from '../../dom/converters.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import type { Words } from '../../language/words.js';
import type { Action } from '../../model/action.js';
import type { Status } from '../../model/items.js';
import { promptLineOf, promptStartOf } from '../../queries/call-line.js';
import { causeLineOf } from '../../queries/error-line.js';
import { isLive } from '../../queries/outcome.js';
import { reportOf, type Counts } from '../../queries/tally.js';
import type { Fold } from '../../queries/view.js';
import { wholeCallRow } from '../../renderers/block-rows.js';
import { bodyStyles } from '../../renderers/body.styles.js';
import { callAnnouncement } from '../../renderers/call-announcement.js';
import { renderCallBody, renderRawCall } from '../../renderers/call-body.js';
import { opensByDefault, waitsForUser } from '../../renderers/call-row.js';
import { renderErrorLine } from '../../renderers/parts.js';
import { rendererListeners } from '../../renderers/registry.js';
import type { RenderContext, RenderedCall } from '../../renderers/renderer.js';
import { SearchableBlock } from '../../search/searchable-block.js';
import { inertCopy, renderSlotOr } from '../../templates/light-dom.js';
import { renderHead, renderRow, shownTime, type RowParts } from '../../templates/row.js';
import { rowStyles } from '../../templates/row.styles.js';
import { asStatus } from '../../templates/status.js';
import { markDirectionControls } from '../../text/invisible.js';
import { asNumber } from '../../text/narrow.js';
import { CallLinks, ParsedProperties, renderedResult } from './call-state.js';
import { toolCallStyles } from './tool-call.styles.js';
import type { StatusOf } from '../../queries/status-line.js';

/** What a subagent was asked to do: its first lines, or all of it. */
function renderPrompt(prompt: string, whole: boolean, toggle: () => void, words: Words): TemplateResult {
  const start = promptStartOf(prompt);
  const isCut = start !== prompt;
  return html`<div part="prompt" class="prompt" dir="auto">
    ${isCut && whole ? html`<tool-markdown .content=${prompt}></tool-markdown>` : html`<span class="start">${markDirectionControls(start)}</span>`}
    ${
      isCut
        ? html`<button type="button" class="quiet" aria-expanded=${whole} @click=${toggle}>
            ${words.say(whole ? 'promptLess' : 'promptMore')}
          </button>`
        : nothing
    }
  </div>`;
}

const renderPromptLine = (line: string): TemplateResult =>
  html`<div part="prompt" class="prompt-line"><span dir="auto">${markDirectionControls(line)}</span></div>`;

const renderRawSwitch = ({ on, toggle }: Switch, words: Words): TemplateResult =>
  html`<button type="button" class="quiet raw-switch" aria-pressed=${on} @click=${toggle}>
    ${words.say('showRaw')}
  </button>`;

/**
 * One call of a tool: its row, its input and its result.
 *
 * @tagname tool-call
 * @slot - Its `tool-result`, `subagent-activity` and `tool-approval`.
 * @slot actions - Controls of your own, at the end of its row.
 * @slot detail - A body of your own, in place of its renderer's.
 * @fires {OpenPathEvent} tb-open-path - The reader pressed a path, under a root with `path-links`.
 * @fires {BlockToggleEvent} tb-toggle - The reader opened or closed it.
 * @csspart row - The button that stands for the call.
 * @csspart icon - The tool's icon.
 * @csspart label - What the call does, or the name of an unknown tool.
 * @csspart summary - What the call works on.
 * @csspart figures - Counts and the time taken.
 * @csspart status - The status word and icon.
 * @csspart time - When it started, under a root with `times`.
 * @csspart path - A path that is a button.
 * @csspart tooltip - Cut-off text in full.
 * @csspart error - The telling line of a failure.
 * @csspart prompt - What a subagent was asked.
 * @csspart body - The input and the result, while open.
 * @csspart payload - A box of code, a diff or output.
 * @cssstate open - Its input and result are shown.
 * @cssstate running - Its `effectiveStatus`. Each of the other statuses is a state too.
 */
export class ToolCall extends LitElement {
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
  /** When it started, in epoch milliseconds. */
  @property({ type: Number }) time?: number;
  /** When it ended, in epoch milliseconds. */
  @property({ type: Number, attribute: 'end-time' }) endTime?: number;
  /** Live output so far. */
  @property() output?: string;
  /** @internal The feed's count of the calls inside, which may not be drawn. */
  @property({ attribute: false }) counts?: Counts;

  readonly #place: Place = new Place(this, { provides: true, overrides: () => this, onLink: () => this.#link() });
  readonly #links = new CallLinks(this);
  readonly #language = new NearestLanguage(this);
  readonly #counter = new Counter(this.#place, 'item', () => this.counts);
  readonly #disclosure: Disclosure = new Disclosure(this, this.#place, {
    id: () => this.key,
    opensByDefault: () => opensByDefault(this.#rendered),
  });
  readonly #lateBuild = new LateBuild(this);
  readonly #raw = new Switch(this.#place, () => this.key && `raw:${this.key}`);
  readonly #wholePrompt = new Switch(this.#place, () => this.key && promptKeyOf(this.key));
  readonly #parsed = new ParsedProperties();
  #linkedKey = '';
  #slotted?: ResultSource;
  #drawnStatus?: Status;
  #wasOpen = false;

  constructor() {
    super();
    callsByPlace.set(this.#place, this);
    new StatusMotion(this, () => this.effectiveStatus, this.#announce.bind(this));
    new SearchableBlock(this.#place, {
      describe: () => {
        const { id, status, name, input, action, result } = this.#rendered;
        return { id: id || undefined, status, contents: { name, input, action, result, output: this.output } };
      },
      showWhole: ({ index, early }) => (this.#wholePrompt.on ||= index < early),
      raw: this.#raw,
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
    return this.#parsed.inputOf(this.input);
  }

  /** @internal */
  get effectiveAction(): Action {
    const call = { name: textFrom(this.name), input: this.parsedInput, result: this.#source?.result };
    return this.#parsed.actionOf(this.action, call);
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

  get #withStatus(): RenderedCall & StatusOf {
    const call = this.#rendered;
    return { ...call, approval: this.#links.approval, waitsForUser: waitsForUser(call) };
  }

  get #source(): ResultSource | undefined {
    return this.#links.result ?? this.#place.scope.pairing.resultFor(this.key);
  }

  get #context(): RenderContext {
    const { cwd, pathLinks } = this.#place.view;
    return { words: this.#language.words, cwd, pathLinks };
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
    const call = this.counts ? undefined : this.#withStatus;
    const say = (): string => (call && callAnnouncement(call, this.#context)) ?? '';
    if (say()) this.#place.scope.announce?.(say);
  }

  protected override update(changed: PropertyValues): void {
    if (this.key !== this.#linkedKey) this.#place.join();
    const status = this.effectiveStatus;
    if (this.isConnected) this.#counter.report(reportOf(this.#withStatus, this.#links.isPendingAt(status)));
    const nested = this.#links.result;
    const slotted = nested?.richNodes && this.showsChildrenOf(nested) ? nested : undefined;
    if (slotted !== this.#slotted) this.#links.updateResults();
    if (status !== this.#drawnStatus || changed.size > 0) this.#links.updateApprovals();
    // A subagent's activity shows only while its call is open.
    if (this.#disclosure.open !== this.#wasOpen) for (const { host } of this.#place.children) host.requestUpdate();
    this.#wasOpen = this.#disclosure.open;
    this.#slotted = slotted;
    this.#drawnStatus = status;
    super.update(changed);
  }

  protected override render(): unknown {
    const call = this.#rendered;
    const { open, slim, choice } = this.#disclosure;
    const isAsking = this.#links.isPendingAt(call.status);
    const context = this.#context;
    const { words } = context;
    const drawRow = (): unknown => renderRow(this.#rowOf(isAsking, context), words);
    const isNeeded = isAsking || this.#counter.counts.pending > 0 || choice === true || (open && call.callCount > 0);
    const standIn = this.#lateBuild.standIn(isNeeded, drawRow);
    if (standIn) return standIn;
    const prompt = call.action.kind === 'delegate' ? call.action.prompt : undefined;
    const isAgent = prompt !== undefined || call.callCount > 0;
    const showsPrompt = prompt && !this.#place.view.hidden.includes('subagent-prompt');
    const asked =
      showsPrompt && open
        ? renderPrompt(prompt, this.#wholePrompt.on, this.#wholePrompt.toggle, context.words)
        : nothing;
    const body = open ? this.#renderBody(call, context) : slim ? nothing : this.#renderPreview(call);
    const head = html`${drawRow()} ${open && !isAsking ? renderRawSwitch(this.#raw, words) : nothing}<slot
        name="actions"
      ></slot>`;
    return html`${renderHead(head, this.#place.view.times && shownTime(this), words)}
      ${showsPrompt && !open ? renderPromptLine(promptLineOf(call.action)) : nothing}
      <div class=${isAgent ? 'under rule' : 'under'}>
        ${isAgent ? asked : body}<slot></slot>${isAgent ? body : nothing}
      </div>`;
  }

  #rowOf(isAsking: boolean, context: RenderContext): RowParts {
    const call = this.#withStatus;
    const holding = { ...context, counts: this.#counter.counts, isOpen: this.#disclosure.open };
    return {
      ...wholeCallRow(call, textFrom(this.output), holding),
      isSummaryBeneath: isAsking && call.action.kind !== 'edit',
      disclosure: this.#disclosure,
    };
  }

  #renderBody(call: RenderedCall, context: RenderContext): unknown {
    // A pending approval already shows what would happen.
    if (this.#links.isPendingAt(call.status)) return nothing;
    const body = this.#raw.on
      ? renderRawCall(call, context)
      : renderSlotOr(this, 'detail', () => this.#renderDetail(call, context));
    return html`<div part="body" class="opened">${body}</div>`;
  }

  #renderDetail(call: RenderedCall, context: RenderContext): unknown {
    const source = this.#source;
    // No renderer draws a result that is the author's own markup. A nested one is slotted, and any other is copied.
    const markup = source?.richNodes;
    const drawn = markup ? { ...call, result: undefined } : call;
    const body = renderCallBody(drawn, textFrom(this.output) || undefined, context);
    return [
      body,
      markup && source !== this.#links.result ? html`<div class="copied">${inertCopy(markup)}</div>` : nothing,
    ];
  }

  #renderPreview(call: RenderedCall): unknown {
    const output = textFrom(this.output);
    const cause = causeLineOf({ ...call, output });
    if (cause) return renderErrorLine(cause);
    if (!isLive(call) || !output) return nothing;
    return html`<tool-terminal class="tail" exportparts="payload" streaming .content=${output}></tool-terminal>`;
  }
}
