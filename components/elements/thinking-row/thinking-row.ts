import { css, html, LitElement, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { MarkdownView } from '../../content/markdown/markdown-view.js';
import { markdownStyles } from '../../content/markdown/markdown.styles.js';
import { Place } from '../../context/place.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import * as tb from '../../styles/tokens.js';
import { asNumber } from '../../text/narrow.js';
import { SearchableBlock } from '../../search/searchable-block.js';
import { isHidden } from '../../queries/openness.js';
import { LateBuild } from '../../controllers/late-build.js';
import { ChildContent } from '../../controllers/child-content.js';
import { Disclosure } from '../../controllers/disclosure.js';
import { renderHead, renderRow, shownTime } from '../../templates/row.js';
import { rowStyles } from '../../templates/row.styles.js';
import { setState } from '../../styles/dynamic-styles.js';
import { reflectedText, textFrom } from '../../dom/converters.js';
import { thinkingRow } from '../../renderers/block-rows.js';

/**
 * One phase of reasoning, in Markdown, given as child text or as `content`. It is open while it streams.
 *
 * @tagname thinking-row
 * @fires {BlockToggleEvent} tb-toggle - The reader opened or closed it.
 * @fires {OpenPathEvent} tb-open-path - The reader pressed a path, under a root with `path-links`.
 * @csspart row - The button that stands for the block.
 * @csspart icon - Its icon.
 * @csspart label - Its name.
 * @csspart summary - The text after the name.
 * @csspart figures - The small facts at the end of the row.
 * @csspart time - When it started, under a root with `times`.
 * @csspart tooltip - Cut-off text in full.
 * @csspart body - What it holds, while open.
 * @cssstate open - What it holds is shown.
 * @cssstate concealed - `hide` has taken it out of view.
 */
export class ThinkingRow extends LitElement {
  static override styles = [
    rowStyles,
    markdownStyles,
    css`
      .body {
        color: ${tb.muted};
      }
    `,
  ];

  /** The text, used exactly. It wins over children. */
  @property({ attribute: false }) content?: string;
  /** More text is coming. */
  @property({ type: Boolean, reflect: true }) streaming = false;
  /** The provider withheld or redacted the text. */
  @property({ type: Boolean }) withheld = false;
  /** How long the phase took, in milliseconds. */
  @property({ type: Number }) duration?: number;
  /** When it started, in epoch milliseconds. */
  @property({ type: Number }) time?: number;
  /** The id by which the root remembers whether the reader opened it. */
  @property({ attribute: 'block-id', ...reflectedText }) blockId = '';
  /** Child text is used exactly, and not dedented. */
  @property({ type: Boolean }) verbatim = false;

  readonly #place = new Place(this, { provides: true });
  readonly #language = new NearestLanguage(this);
  readonly #children = new ChildContent(this);
  readonly #lateBuild = new LateBuild(this);
  readonly #markdown = new MarkdownView(this);
  readonly #disclosure = new Disclosure(this, this.#place, {
    id: () => textFrom(this.blockId) || this.id,
    block: () => ({ type: 'item', streaming: Boolean(this.streaming) }),
  });

  constructor() {
    super();
    new SearchableBlock(this.#place, {
      describe: () => ({ id: textFrom(this.blockId) || this.id, contents: { markdown: this.#text } }),
    });
  }

  get #text(): string {
    return this.#children.textUnless(this.content, this.verbatim);
  }

  protected override render(): unknown {
    const { hidden, fold } = this.#place.view;
    const concealed = isHidden({ type: 'item', kind: 'thinking' }, hidden);
    setState(this, 'concealed', concealed);
    if (concealed) return nothing;
    const { streaming, withheld } = this;
    const text = this.#text;
    const { words } = this.#language;
    const disclosure = /\S/.test(text) ? this.#disclosure : undefined;
    const drawRow = (): unknown =>
      renderRow(
        {
          ...thinkingRow({ text, streaming, withheld, durationMs: asNumber(this.duration) }, words),
          slim: disclosure ? undefined : fold === 'line',
          isSummaryBeneath: disclosure?.open,
          disclosure,
        },
        words,
      );
    return (
      this.#lateBuild.standIn(this.#disclosure.choice === true, drawRow) ??
      html`${renderHead(drawRow(), this.#place.view.times && shownTime(this), words)}
      ${disclosure?.open ? html`<div part="body" class="body">${this.#markdown.render(text, streaming, this.#place.view)}</div>` : nothing}`
    );
  }
}
