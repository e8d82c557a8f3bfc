import { html, LitElement, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { withoutEscapes } from '../../text/ansi.js';
import { MarkdownView } from '../../content/markdown/markdown-view.js';
import { markdownStyles } from '../../content/markdown/markdown.styles.js';
import { Place } from '../../context/place.js';
import { toBlocks } from '../../model/content-blocks.js';
import type { NoticeTopic } from '../../model/items.js';
import { asList } from '../../text/narrow.js';
import { answerAnnouncement } from '../../controllers/announcer.js';
import { ChildContent } from '../../controllers/child-content.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { SearchableBlock } from '../../controllers/search/searchable-block.js';
import { bodyStyles } from '../../renderers/body.styles.js';
import { isHidden } from '../../queries/openness.js';
import { renderAttachments } from '../../renderers/call-body.js';
import { Disclosure } from '../../controllers/disclosure.js';
import { renderRow } from '../../controllers/row.js';
import { rowStyles } from '../../controllers/row.styles.js';
import { setState } from '../../controllers/states.js';
import { reflectedText, textFrom } from '../../controllers/values.js';
import { asTopic, fitsItsRow, noticeRow } from './notice.js';
import { transcriptMessageStyles } from './transcript-message.styles.js';

/**
 * Prose, in Markdown, given as child text or as `content`. From `system` it is a quiet notice.
 *
 * @tagname transcript-message
 * @fires {BlockToggleEvent} tb-toggle - The reader opened or closed a long notice.
 * @csspart body - The text; for the user, the bubble.
 * @csspart row - The line of a notice that has a topic.
 * @csspart payload - A box of code.
 * @cssstate concealed - `hide` has taken it out of view.
 */
export class TranscriptMessage extends LitElement {
  static override styles = [rowStyles, markdownStyles, bodyStyles, transcriptMessageStyles];

  /** Who speaks. */
  @property(reflectedText) from: 'user' | 'assistant' | 'system' = 'assistant';
  /** The text, used exactly. It wins over children. */
  @property({ attribute: false }) content?: string;
  /** More text is coming. */
  @property({ type: Boolean, reflect: true }) streaming = false;
  /** Images, files and sources, as content blocks. JSON as an attribute. */
  @property({ type: Array }) attachments?: readonly unknown[];
  /** What a `system` message is about. With it the notice is one line, which opens onto the rest. */
  @property() topic: NoticeTopic | '' = '';
  /** The id by which the root remembers whether the reader opened a notice. */
  @property({ attribute: 'block-id', ...reflectedText }) blockId = '';
  /** Child text is used exactly, and not dedented. */
  @property({ type: Boolean }) verbatim = false;

  readonly #place = new Place(this, { provides: true });
  readonly #language = new NearestLanguage(this);
  readonly #children = new ChildContent(this);
  readonly #markdown = new MarkdownView(this);
  #disclosure?: Disclosure;

  constructor() {
    super();
    new SearchableBlock(this.#place, { describe: () => ({ contents: { text: this.#text } }) });
  }

  get #text(): string {
    return this.#children.textUnless(this.content, this.verbatim);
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
    const topic = from === 'system' && asTopic(this.topic);
    if (topic) return this.#renderNotice(topic);
    const text = this.#text;
    return html`<div class="message ${from}">
      ${from === 'user' ? html`<span class="spoken">${this.#language.words.say('fromUser')}</span>` : nothing}
      <div part="body" class="text">
        ${text ? this.#markdown.render(text, this.streaming) : nothing}${this.#renderAttachments()}
      </div>
    </div>`;
  }

  #renderAttachments(): unknown {
    if (asList(this.attachments).length === 0) return nothing;
    return html`<div class="attachments">${renderAttachments(toBlocks(this.attachments))}</div>`;
  }

  #renderNotice(topic: NoticeTopic): unknown {
    const text = this.#text;
    const { words } = this.#language;
    const id = (): string => textFrom(this.blockId) || this.id;
    const plain = withoutEscapes(text);
    const disclosure = fitsItsRow(plain) ? undefined : (this.#disclosure ??= new Disclosure(this, this.#place, { id }));
    const renderBody = (): unknown =>
      topic === 'compaction' || topic === 'task'
        ? this.#markdown.render(text, false)
        : html`<tool-terminal exportparts="payload" .content=${text}></tool-terminal>`;
    return html`<div class="notice ${topic}">
      ${renderRow({ ...noticeRow(topic, plain, words), disclosure }, words)}
      ${disclosure?.open ? html`<div part="body" class="body">${renderBody()}</div>` : nothing}
    </div>`;
  }
}
