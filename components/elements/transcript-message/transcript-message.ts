import { html, LitElement, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { MarkdownView } from '../../content/markdown/markdown-view.js';
import { markdownStyles } from '../../content/markdown/markdown.styles.js';
import { Place } from '../../context/place.js';
import { answerAnnouncement } from '../../controllers/announcer.js';
import { ChildContent } from '../../controllers/child-content.js';
import { Disclosure } from '../../controllers/disclosure.js';
import { LateBuild } from '../../controllers/late-build.js';
import { reflectedText, textFrom } from '../../dom/converters.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import type { Wording } from '../../language/wording.js';
import { toBlocks } from '../../model/content-blocks.js';
import type { ContentBlock, MediaBlock, NoticeTopic, SourceBlock } from '../../model/items.js';
import { splitAttachments } from '../../queries/body.js';
import { fitsItsRow, isMarkdownTopic, noticeText } from '../../queries/notice-line.js';
import { isHidden } from '../../queries/openness.js';
import { bodyStyles } from '../../renderers/body.styles.js';
import { renderAttachments } from '../../renderers/call-body.js';
import { renderSources } from '../../renderers/parts.js';
import { SearchableBlock } from '../../search/searchable-block.js';
import { setState } from '../../styles/dynamic-styles.js';
import { renderSlotOr } from '../../templates/light-dom.js';
import { longList } from '../../templates/long-list.js';
import { renderHead, renderRow, renderTime, shownTime, type ShownTime } from '../../templates/row.js';
import { rowStyles } from '../../templates/row.styles.js';
import { withoutEscapes } from '../../text/ansi.js';
import { markDirectionControls } from '../../text/invisible.js';
import { asList } from '../../text/narrow.js';
import { requestStyles, TurnRequest } from '../turn-actions/turn-request.js';
import { PromptEditor, promptEditorStyles } from './prompt-editor.js';
import { transcriptMessageStyles } from './transcript-message.styles.js';
import { asTopic, noticeRow } from '../../renderers/block-rows.js';

const renderThumbnails = (pictures: readonly MediaBlock[]): unknown =>
  html`<div class="thumbnails">
    ${pictures.map((block) => html`<tool-media thumbnail .block=${block}></tool-media>`)}
  </div>`;

/**
 * Prose, in Markdown, given as child text or as `content`. From `system` it is a quiet notice.
 *
 * @tagname transcript-message
 * @slot header - Content of your own above the message, such as an avatar and a name.
 * @slot actions - Controls of your own, under the message.
 * @slot detail - A body of your own, in place of the text and the attachments.
 * @fires {BlockToggleEvent} tb-toggle - The reader opened or closed a long notice.
 * @fires {OpenPathEvent} tb-open-path - The reader pressed a path, under a root with `path-links`.
 * @fires {TurnActionEvent} tb-turn-action - The reader sent an edit of an `editable` prompt.
 * @csspart body - The text; for the user, the bubble.
 * @csspart copy - The button that copies the message's Markdown.
 * @csspart time - When it was written, under a root with `times`.
 * @csspart row - The line of a notice that has a topic, or the one that says that it was stopped.
 * @csspart payload - A box of code.
 * @cssstate narration - It stands in a `turn-work`, and is quieter than an answer.
 * @cssstate concealed - `hide` has taken it out of view.
 */
export class TranscriptMessage extends LitElement {
  static override styles = [
    rowStyles,
    markdownStyles,
    bodyStyles,
    transcriptMessageStyles,
    requestStyles,
    promptEditorStyles,
  ];

  /** Who speaks. */
  @property(reflectedText) from: 'user' | 'assistant' | 'system' = 'assistant';
  /** The text, used exactly. It wins over children. */
  @property({ attribute: false }) content?: string;
  /** More text is coming. */
  @property({ type: Boolean, reflect: true }) streaming = false;
  /** It was cut off, and says so. */
  @property({ type: Boolean, reflect: true }) stopped = false;
  /** Images, files and sources, as content blocks. JSON as an attribute. */
  @property({ type: Array }) attachments?: readonly unknown[];
  /** What a `system` message is about. With it the notice is one line, which opens onto the rest. */
  @property() topic: NoticeTopic | '' = '';
  /** A notice's text as a key with values, which any language can say. JSON as an attribute. */
  @property({ type: Object }) wording?: Wording;
  /** Who wrote a notice of the topic `agent-message`. */
  @property() sender = '';
  /** Names the data that the message holds, when it is an item of the app's own. */
  @property() label = '';
  /** The text is shown as it was typed, with only its code and links marked up. */
  @property({ type: Boolean }) plain = false;
  /** When it was written, in epoch milliseconds. */
  @property({ type: Number }) time?: number;
  /** The id of its item. The root remembers by it whether the reader opened a notice. */
  @property({ attribute: 'block-id', ...reflectedText }) blockId = '';
  /** Child text is used exactly, and not dedented. */
  @property({ type: Boolean }) verbatim = false;
  /** It has no copy button, as when a `turn-actions` under it has one. */
  @property({ type: Boolean, attribute: 'no-copy' }) noCopy = false;
  /** A prompt can be edited in place. */
  @property({ type: Boolean }) editable = false;
  /** How many turns follow an `editable` prompt. The editor says that they will be replaced. */
  @property({ type: Number, attribute: 'later-turns' }) laterTurns = 0;
  /** @internal */
  @property({ attribute: false }) request?: TurnRequest | undefined;

  readonly #place = new Place(this, { provides: true });
  readonly #language = new NearestLanguage(this);
  readonly #children = new ChildContent(this);
  readonly #markdown = new MarkdownView(this);
  readonly #lateBuild = new LateBuild(this);
  #ownRequest?: TurnRequest;
  #disclosure?: Disclosure;
  #blocks?: readonly ContentBlock[];
  #sources?: readonly SourceBlock[];

  constructor() {
    super();
    new SearchableBlock(this.#place, {
      describe: () => ({
        id: this.#id,
        status: this.#topic === 'error' ? 'error' : undefined,
        contents: this.#isMarkdown
          ? { markdown: this.#text }
          : { text: this.#text, topic: this.#topic, wording: this.wording },
      }),
      showWhole: () => this.#lateBuild.build(),
    });
  }

  get #id(): string {
    return textFrom(this.blockId) || this.id;
  }

  get #topic(): NoticeTopic | undefined {
    return this.from === 'system' ? asTopic(this.topic) : undefined;
  }

  get #isMarkdown(): boolean {
    return this.#topic ? isMarkdownTopic(this.#topic) : !this.plain;
  }

  get #text(): string {
    return this.#children.textUnless(this.content, this.verbatim);
  }

  get #editor(): PromptEditor | undefined {
    if (!this.editable || this.from !== 'user' || this.#place.view.readOnly) return undefined;
    return new PromptEditor(this, this.request ?? (this.#ownRequest ??= new TurnRequest()), this.#id);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('attachments')) this.#blocks = this.#sources = undefined;
  }

  protected override updated(changed: PropertyValues): void {
    const completed = changed.get('streaming') === true && !this.streaming && this.from === 'assistant';
    // The feed announces from the model, which also knows the messages that are not drawn.
    if (completed && !this.closest('transcript-feed')) {
      this.#place.scope.announce?.(answerAnnouncement(this.#text, this.#language.words));
    }
  }

  protected override render(): unknown {
    const from = this.from === 'user' || this.from === 'system' ? this.from : 'assistant';
    const concealed = from === 'system' && isHidden({ type: 'item', kind: 'notice' }, this.#place.view.hidden);
    setState(this, 'concealed', concealed);
    if (concealed) return nothing;
    const editor = this.#editor;
    if (editor?.isOpen)
      return html`<div class="message user">
        <slot name="header"></slot>${editor.render(this.laterTurns, this.#language.words)}
      </div>`;
    const draw = (): unknown => this.#renderMessage(from, editor);
    return this.#lateBuild.standIn(this.streaming || this.#disclosure?.choice === true, draw) ?? draw();
  }

  #renderMessage(from: string, editor: PromptEditor | undefined): unknown {
    const topic = this.#topic;
    if (topic) return this.#renderNotice(topic);
    const { words } = this.#language;
    const text = this.#text;
    const time = this.#time;
    const clock = time ? renderTime(time.at, words, time.isRepeat && from !== 'user') : nothing;
    const isNarration = from === 'assistant' && this.#place.parent?.host.matches('turn-work, computer-group') === true;
    setState(this, 'narration', isNarration);
    const copy =
      text && !this.noCopy && !this.streaming && from !== 'system' && !isNarration
        ? html`<tool-copy part="copy" label=${words.say('copyMessage')} .text=${text}></tool-copy>`
        : nothing;
    return html`<div class="message ${from} ${isNarration ? 'narration' : ''}">
      <slot name="header"></slot>
      ${from === 'user' ? html`<span class="spoken">${words.say('fromUser')}</span>` : nothing}
      <div class="line">
        <div part="body" class="text">${renderSlotOr(this, 'detail', () => this.#renderBody(text, from))}</div>
        ${editor?.renderButton(text, words)}${from === 'user' ? copy : isNarration ? clock : nothing}
      </div>
      ${this.stopped && !this.streaming ? renderRow(noticeRow('interrupt', '', '', words), words) : nothing}
      <div class="foot">
        ${from === 'user' ? nothing : copy}<slot name="actions"></slot>
        ${isNarration ? nothing : clock}
      </div>
    </div>`;
  }

  get #time(): ShownTime | false | undefined {
    return this.#place.view.times && shownTime(this);
  }

  #renderBody(text: string, from: string): unknown {
    const blocks = (this.#blocks ??= asList(this.attachments).length ? toBlocks(this.attachments) : []);
    const sources = (this.#sources ??= blocks.filter((block) => block.type === 'source'));
    const { pictures, others } = splitAttachments(blocks, from);
    return html`${this.label ? html`<p class="data-label" dir="auto">${markDirectionControls(textFrom(this.label))}</p>` : nothing}
    ${text ? this.#markdown.render(text, this.streaming, { ...this.#place.view, plain: this.plain, sources }) : nothing}
    ${pictures.length ? html`<div class="attachments">${longList(pictures, renderThumbnails)}</div>` : nothing}
    ${others.length ? html`<div class="attachments">${renderAttachments(others, this.#language)}</div>` : nothing}
    ${sources.length ? html`<div class="attachments detail">${renderSources(sources, this.#language, true)}</div>` : nothing}`;
  }

  #renderNotice(topic: NoticeTopic): unknown {
    const { words } = this.#language;
    const text = noticeText(topic, this.#text, this.wording, words);
    const id = (): string => this.#id;
    const plain = withoutEscapes(text);
    const disclosure = fitsItsRow(plain) ? undefined : (this.#disclosure ??= new Disclosure(this, this.#place, { id }));
    const renderBody = (): unknown =>
      this.#isMarkdown
        ? this.#markdown.render(text, false, this.#place.view)
        : html`<tool-terminal exportparts="payload" .content=${text}></tool-terminal>`;
    const row = renderRow({ ...noticeRow(topic, plain, textFrom(this.sender), words), disclosure }, words);
    return html`<div class="notice ${topic}">
      ${renderHead(row, this.#time, words)}
      ${disclosure?.open ? html`<div part="body" class="body">${renderBody()}</div>` : nothing}
    </div>`;
  }
}
