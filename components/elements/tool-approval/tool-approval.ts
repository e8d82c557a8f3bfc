import { html, LitElement, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { Place } from '../../context/place.js';
import { baseStyles } from '../../styles/base.styles.js';
import type { Answers, Decision } from '../../model/items.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { bodyStyles } from '../../renderers/body.styles.js';
import { offerOwnText } from '../../controllers/search/drawn-matches.js';
import type { Action, Question } from '../../model/action.js';
import { mayBeAsked } from '../../queries/tally.js';
import { dataFrom } from '../../controllers/json-attribute.js';
import { setState } from '../../controllers/states.js';
import { callAround, type EnclosingCall } from '../../context/enclosing-call.js';
import { reflectedText, textFrom } from '../../controllers/values.js';
import { reveal } from '../../text/invisible.js';
import { renderProposal } from './proposal.js';
import { QuestionForm } from './question-form.js';
import { approvalStyles } from './tool-approval.styles.js';
import { renderVerdict } from './verdict.js';
import { DecisionEvent, type DecisionDetail } from './decision-event.js';

const UNKNOWN: Action = { kind: 'other' };

/**
 * Asks the reader to allow, deny or answer the call that it is nested in, and shows what that call would do.
 *
 * @tagname tool-approval
 * @fires {DecisionEvent} tb-decision - The reader decided. It is sent once.
 * @csspart request - The box, while it waits.
 * @csspart question - One question of a form.
 * @csspart reason - The field for the reason of a denial.
 * @csspart allow - The button that allows the call or submits the answers.
 * @csspart always - The "Always allow" button.
 * @csspart deny - The button that denies the call.
 * @csspart verdict - What was chosen, afterwards.
 * @cssstate pending - It waits for the reader.
 */
export class ToolApproval extends LitElement {
  static override styles = [baseStyles, bodyStyles, approvalStyles];

  /** What was decided. While it is empty and the call has not ended, the reader can answer, which sets it. */
  @property(reflectedText) decision: Decision | 'cancelled' | '' = '';
  /** The request's own account of what it asks. */
  @property() description = '';
  /** What "Always allow" would grant. Without it, that button is left out. */
  @property() rule = '';
  /** Why it was denied. */
  @property() reason = '';
  /** The answers that were given, by question text. JSON as an attribute. */
  @property() answers?: Answers | string;

  readonly #place: Place = new Place(this, { provides: true, onLink: () => this.#join() });
  readonly #language = new NearestLanguage(this);
  readonly #form = new QuestionForm(this);
  /** Kept apart from the properties, which a framework may write back to empty before the app has the answer. */
  #sent?: DecisionDetail;
  #callId?: string;

  constructor() {
    super();
    offerOwnText(this.#place);
  }

  get #questions(): readonly Question[] {
    const action = this.#call?.effectiveAction;
    return action?.kind === 'ask' ? action.questions : [];
  }

  get #call(): EnclosingCall | undefined {
    return callAround(this.#place);
  }

  get #decision(): string {
    return textFrom(this.decision) || (this.#sent?.decision ?? '');
  }

  get #isOpen(): boolean {
    return !this.#decision && mayBeAsked(this.#call?.effectiveStatus ?? 'awaiting');
  }

  #join(): (() => void) | undefined {
    const decision = (): string => this.#decision;
    return this.#call?.addApproval({
      get decision() {
        return decision();
      },
      requestUpdate: () => this.requestUpdate(),
    });
  }

  protected override willUpdate(): void {
    const callId = this.#call?.key ?? this.#callId;
    const isReused = this.#callId !== undefined && callId !== this.#callId;
    this.#callId = callId;
    if (isReused) {
      // An answer to one call must never stand for another.
      this.#form.clear();
      if (this.#sent?.decision === this.decision) this.decision = '';
    }
    if (isReused || (this.decision && this.decision !== this.#sent?.decision)) this.#sent = undefined;
  }

  protected override updated(changed: PropertyValues<this>): void {
    setState(this, 'pending', this.#isOpen);
    if (changed.has('decision')) this.#call?.requestUpdate();
  }

  protected override render(): unknown {
    if (this.#isOpen) return this.#renderRequest();
    const answers = dataFrom(this.answers) ?? this.#sent?.answers;
    const reason = textFrom(this.reason) || this.#sent?.reason;
    return renderVerdict({ decision: this.#decision, answers, reason }, textFrom(this.rule), this.#language.words);
  }

  #renderRequest(): unknown {
    const call = this.#call;
    const { words } = this.#language;
    const name = textFrom(call?.name);
    const input = call?.parsedInput;
    const action = call?.effectiveAction ?? UNKNOWN;
    const questions = this.#questions;
    const isForm = questions.length > 0;
    const description = textFrom(this.description);
    const rule = isForm ? '' : textFrom(this.rule);
    let title = name ? words.say('approvalAsk', { tool: reveal(name) }) : words.say('approvalAskUnnamed');
    if (action.kind === 'plan' && action.markdown !== undefined) title = words.say('approvalAskPlan');
    if (isForm) title = words.say('approvalQuestions');
    // Nobody can agree to an input that is still arriving.
    const isReady = call?.status !== 'streaming' && (!isForm || this.#form.answersTo(questions) !== undefined);
    const request = html`<div part="request" class="request detail" role="group" aria-labelledby="title">
      <div id="title" class=${isForm && !description ? 'spoken' : 'title'}>
        <strong>${title}</strong> <bdi>${reveal(description)}</bdi>
      </div>
      ${
        isForm
          ? this.#form.render(questions, words)
          : guard([name, input, action, description, words], () =>
              renderProposal({ name, input, action }, description, words),
            )
      }
      ${rule ? html`<p id="rule" class="note">${words.say('approvalRule')} <code>${reveal(rule)}</code></p>` : nothing}
      <div class="actions">
        <input
          id="reason"
          part="reason"
          type="text"
          dir="auto"
          autocomplete="off"
          aria-label=${words.say('approvalReason')}
          placeholder=${words.say('approvalReason')}
        />
        <button type="button" part="deny" @click=${() => this.#decide('deny')}>${words.say('approvalDeny')}</button>
        ${
          rule
            ? html`<button
                type="button"
                part="always"
                aria-describedby="rule"
                ?disabled=${!isReady}
                @click=${() => this.#decide('always')}
              >
                ${words.say('approvalAlways')}
              </button>`
            : nothing
        }
        <button type="button" part="allow" class="primary" ?disabled=${!isReady} @click=${() => this.#decide('allow')}>
          ${words.say(isForm ? 'approvalSubmit' : 'approvalAllow')}
        </button>
      </div>
    </div>`;
    // Another call gets new fields.
    return keyed(this.#callId, request);
  }

  #decide(decision: Decision): void {
    if (!this.#isOpen) return;
    const detail: DecisionDetail = { callId: this.#call?.key ?? '', decision };
    const reason = this.renderRoot.querySelector<HTMLInputElement>('#reason')?.value.trim();
    if (decision === 'deny' && reason) detail.reason = reason;
    if (decision !== 'deny' && this.#questions.length) detail.answers = this.#form.answersTo(this.#questions);
    const hadFocus = Boolean(this.shadowRoot?.activeElement);
    this.#sent = detail;
    this.decision = detail.decision;
    this.performUpdate();
    // The button is gone, and the keyboard's place would go with it.
    if (hadFocus) this.renderRoot.querySelector<HTMLElement>('.verdict')?.focus({ preventScroll: true });
    this.dispatchEvent(new DecisionEvent({ ...detail }));
  }
}
