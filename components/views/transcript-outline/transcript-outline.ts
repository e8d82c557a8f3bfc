import { html, nothing, type TemplateResult } from 'lit';
import '../../language/en/views.js';
import { longList } from '../../templates/long-list.js';
import { renderTime } from '../../templates/row.js';
import type { Run } from '../../queries/digest.js';
import { OutlineDigest, type OutlineTurn } from '../../queries/outline.js';
import { withoutEscapes } from '../../text/ansi.js';
import { markDirectionControls } from '../../text/invisible.js';
import { moveFocus } from '../../dom/focus.js';
import { RunView } from '../run-view.js';
import { outlineStyles } from './transcript-outline.styles.js';

/** A prompt is cut to this many characters, which is more than its two lines can show. */
const LONGEST_PROMPT = 240;
const ENTRY_HEIGHT = 64;

/**
 * Each prompt of a run, with its time, calls, failures, changed files and any request that waits. The turn on screen is
 * marked, and choosing one shows it in the feed.
 *
 * @tagname transcript-outline
 * @csspart turn - The button for one turn. That of the turn on screen has `aria-current`.
 * @csspart prompt - What was asked.
 * @csspart figures - What came of it.
 * @csspart time - When it was asked.
 * @csspart empty - What is said while there is no turn.
 */
export class TranscriptOutline extends RunView<OutlineDigest> {
  static override styles = [...RunView.styles, outlineStyles];

  protected override readonly marksScreen = true;
  #marked?: object;

  protected override createDigest(run: Run): OutlineDigest {
    return new OutlineDigest(run);
  }

  protected override render(): unknown {
    const { digest, itemOnScreen } = this;
    const { words } = this.context;
    if (!digest?.turns.length) return this.renderEmpty(words.say('outlineEmpty'));
    const current = itemOnScreen && digest.turnOf(itemOnScreen);
    const turns = longList(
      digest.turns,
      (some, start) =>
        html`<ol>
          ${some.map((turn, index) => this.#renderTurn(turn.describe(), start + index, turn === current))}
        </ol>`,
      ENTRY_HEIGHT,
    );
    return html`<div
      role="group"
      aria-label=${words.say('outline')}
      @keydown=${(event: KeyboardEvent) => moveFocus(event, '.entry')}
    >
      ${turns}
    </div>`;
  }

  /** Where the outline scrolls by itself, it keeps the marked turn in view. */
  protected override updated(): void {
    const entry = this.renderRoot.querySelector<HTMLElement>('[aria-current=true]');
    if (!entry || entry === this.#marked) return;
    this.#marked = entry;
    const { offsetTop: top, offsetHeight: height } = entry;
    this.scrollTop = Math.min(top, Math.max(this.scrollTop, top + height - this.clientHeight));
  }

  #renderTurn(turn: OutlineTurn, index: number, isCurrent: boolean): TemplateResult {
    const { words } = this.context;
    const { prompt, startedAt, calls, failures, errors, changedFiles, waitingId } = turn;
    const asked = withoutEscapes(prompt?.text.trimStart().slice(0, LONGEST_PROMPT) ?? '');
    const fact = (text: string, className = ''): TemplateResult => html`<bdi class=${className}>${text}</bdi> `;
    return html`<li>
      <button
        type="button"
        part="turn"
        class="entry"
        aria-current=${isCurrent}
        @click=${() => this.reveal(waitingId ?? turn.id)}
      >
        <span part="prompt" class="asked" dir="auto"
          >${markDirectionControls(asked) || words.say('turnNumber', { number: index + 1 })}</span
        >
        <span part="figures" class="facts">
          ${startedAt ? renderTime(startedAt, words) : nothing}
          ${calls ? fact(words.say('countCalls', { count: calls })) : nothing}
          ${failures ? fact(words.say('countError', { count: failures }), 'failed') : nothing}
          ${errors ? fact(words.say('countRunErrors', { count: errors }), 'failed') : nothing}
          ${changedFiles ? fact(words.say('countFiles', { count: changedFiles })) : nothing}
          ${waitingId === undefined ? nothing : fact(words.say('statusAwaiting'), 'waiting')}
        </span>
      </button>
    </li>`;
  }
}
