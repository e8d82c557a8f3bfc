import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { ifDefined } from 'lit/directives/if-defined.js';
import { keyed } from 'lit/directives/keyed.js';
import { icon } from '../../content/icon.js';
import { sketched, type Sketch } from '../../content/sketch.js';
import { isComposing } from '../../dom/send-key.js';
import type { Wording } from '../../language/wording.js';
import { callAround, type EnclosingCall } from '../../context/enclosing-call.js';
import { Place } from '../../context/place.js';
import { dataFrom, reflectedText, textFrom } from '../../dom/converters.js';
import { makeTextSearchable } from '../../search/drawn-matches.js';
import { setState } from '../../styles/dynamic-styles.js';
import { asFields, asText } from '../../text/narrow.js';
import { chinese, NearestLanguage } from '../../language/nearest-language.js';
import type { Action } from '../../model/action.js';
import type { Form, FormField, FormValues } from '../../model/form.js';
import type { Answers, ApprovalOption, Decision } from '../../model/items.js';
import { formTitle, requestTitle } from '../../queries/approval-line.js';
import { mayBeAsked } from '../../queries/tally.js';
import { renderWords } from '../../renderers/parts.js';
import { bodyStyles } from '../../renderers/body.styles.js';
import { baseStyles } from '../../styles/base.styles.js';
import { DecisionEvent, type DecisionDetail } from './decision-event.js';
import { offeringOf, readable, verdictSketch, type Offer, type Offering } from './answers.js';
import { FormSlot } from './form-slot.js';
import { PressGuard } from './press-guard.js';
import { isOnlyPath, renderProposal, withAlertSign } from './proposal.js';
import { QuestionForm } from './question-form.js';
import { ReasonField } from './reason-field.js';
import { approvalStyles } from './tool-approval.styles.js';

const UNKNOWN: Action = { kind: 'other' };

const allows = ({ decision }: Offer): boolean => decision === 'allow' || decision === 'always';

const wordsSketch = (text: string): Sketch => ({ tag: 'span', template: renderWords(text) });

/**
 * Asks the reader to allow, deny or answer the call that it is nested in, and shows what that call would do.
 *
 * @tagname tool-approval
 * @fires {DecisionEvent} tb-decision - The reader decided. It is sent once, or again if its `waitUntil` failed.
 * @csspart request - The box, while it waits.
 * @csspart heading - The question that it asks.
 * @csspart warning - A danger that the request points out.
 * @csspart question - One question of a form.
 * @csspart field - One of the `fields`.
 * @csspart field-error - What is wrong with a field's value.
 * @csspart address - The address that the reader is asked to open.
 * @csspart cancel - The button that cancels a form.
 * @csspart explain - The "Deny with a reason…" button.
 * @csspart reason - The field for the reason of a denial.
 * @csspart allow - The button that allows the call or submits the answers.
 * @csspart always - The "Always allow" button.
 * @csspart deny - The button that denies the call or skips the questions.
 * @csspart verdict - What was chosen, afterwards.
 * @cssstate pending - It waits for the reader.
 * @cssstate sending - The decision is on its way.
 */
export class ToolApproval extends LitElement {
  static override styles = [baseStyles, bodyStyles, approvalStyles];

  /** What was decided. While it is empty and the call has not ended, the reader can answer, which sets it. */
  @property(reflectedText) decision: Decision | 'cancelled' | 'unknown' | '' = '';
  /** The request's own account of what it asks. */
  @property() description = '';
  /** A danger that the request points out. */
  @property() warning = '';
  /** The path that the call may not touch without leave. */
  @property({ attribute: 'blocked-path' }) blockedPath = '';
  /** What "Always allow" would grant. Without it, that button is left out. */
  @property() rule = '';
  /** `rule` as a key with values, which any language can say. JSON as an attribute. */
  @property() wording?: Wording | string;
  /** The only answers that the request takes, as `{ id, decision, label }`. JSON as an attribute. */
  @property() options?: readonly ApprovalOption[] | string;
  /** The `id` of the option that was chosen. */
  @property({ attribute: 'option-id' }) optionId = '';
  /** Why it was allowed or denied. */
  @property() reason = '';
  /** Leaves out the field for a reason, where the reply could not carry one. */
  @property({ type: Boolean, attribute: 'no-reason' }) noReason = false;
  /** The answers that were given, by question text. JSON as an attribute. */
  @property() answers?: Answers | string;
  /** Makes it a form with these fields, which can be accepted, declined or cancelled. JSON as an attribute. */
  @property() fields?: readonly FormField[] | string;
  /** Makes it a request to open this address. */
  @property() url?: string;
  /** Who asks for the fields or the address. */
  @property() server = '';
  /** What the fields were filled in with, by name. JSON as an attribute. */
  @property() values?: FormValues | string;

  readonly #place: Place = new Place(this, { provides: true, onLink: () => this.#join() });
  readonly #language = new NearestLanguage(this);
  readonly #questionForm = new QuestionForm(this);
  readonly #formSlot = new FormSlot(this);
  readonly #reason = new ReasonField(this);
  readonly #guard = new PressGuard(this);
  /** Kept apart from the properties, which a framework may write back to empty before the app has the answer. */
  #sent?: DecisionDetail;
  #sending?: DecisionDetail;
  /** Why the last decision could not be sent. */
  #failure?: string;
  #callId?: string;

  constructor() {
    super();
    makeTextSearchable(this.#place);
  }

  get #call(): EnclosingCall | undefined {
    return callAround(this.#place);
  }

  get #form(): Form | undefined {
    return this.#formSlot.form;
  }

  get #offering(): Offering {
    const [options, wording] = [this.options, this.wording].map(dataFrom);
    const request = { form: this.#form, options, wording, rule: textFrom(this.rule), noReason: this.noReason };
    return offeringOf(this.#call?.effectiveAction, request, this.#language.words);
  }

  get #decision(): string {
    return textFrom(this.decision) || (this.#sent?.decision ?? '');
  }

  get #isOpen(): boolean {
    return !this.#decision && mayBeAsked(this.#call?.effectiveStatus ?? 'awaiting');
  }

  /** Nobody can agree to an input that is still arriving, or submit a form with a gap in it. */
  get #canAllow(): boolean {
    if (this.#form && !this.#formSlot.view) return false;
    return this.#call?.status !== 'streaming' && this.#questionForm.answersTo(this.#offering.questions) !== undefined;
  }

  #join(): () => void {
    const decision = (): string => this.#decision;
    const form = (): Form | undefined => this.#form;
    const { requests } = this.#place.scope;
    const withdraw = this.#call?.addApproval({
      get decision() {
        return decision();
      },
      get form() {
        return form();
      },
      requestUpdate: () => this.requestUpdate(),
    });
    return () => {
      withdraw?.();
      requests.set(this, false);
    };
  }

  protected override willUpdate(): void {
    const callId = this.#call?.key ?? this.#callId;
    const isReused = this.#callId !== undefined && callId !== this.#callId;
    this.#callId = callId;
    if (isReused) {
      // An answer to one call must never stand for another.
      this.#questionForm.clear();
      this.#formSlot.clear();
      this.#reason.isOpen = false;
      this.#sending = this.#failure = undefined;
      if (this.#sent?.decision === this.decision) this.decision = '';
    }
    if (isReused || (this.decision && this.decision !== this.#sent?.decision)) this.#sent = undefined;
    this.#guard.noteShown(this.#isOpen && this.#call?.status !== 'streaming' && `call ${callId}`);
  }

  protected override updated(changed: PropertyValues<this>): void {
    setState(this, 'pending', this.#isOpen);
    this.#place.scope.requests.set(this, this.isConnected && this.#isOpen && !this.#place.view.readOnly);
    setState(this, 'sending', this.#isOpen && this.#sending !== undefined);
    if (changed.has('decision')) this.#call?.requestUpdate();
  }

  protected override render(): unknown {
    // Another call gets new fields.
    if (this.#isOpen) return keyed(this.#callId, this.#renderRequest());
    const offering = this.#offering;
    const verdict = {
      decision: this.#decision,
      answers: dataFrom(this.answers) ?? this.#sent?.answers,
      form: this.#form,
      values: dataFrom(this.values) ?? this.#sent?.values,
      reason: textFrom(this.reason) || this.#sent?.reason,
      grant: offering.grantOf(this.optionId || this.#sent?.optionId),
      // The reader who has just pressed a button is told that it worked, whatever the row says.
      rowStatus: this.#sent ? undefined : this.#call?.effectiveStatus,
      rowQuestion: offering.questions[0]?.text,
    };
    const { drawn } = verdictSketch(verdict, this.#language.words, wordsSketch);
    return sketched({ ...drawn, attributes: { ...drawn.attributes, part: 'verdict', tabindex: '-1' } });
  }

  #renderRequest(): TemplateResult {
    const { words } = this.#language;
    const { name = '', parsedInput: input, effectiveAction: action = UNKNOWN } = this.#call ?? {};
    const [description, warning, path] = [this.description, this.warning, this.blockedPath].map(readable);
    const call = { name: textFrom(name), input, action };
    // The same `words` say other things once the Chinese has been fetched.
    const sources = [name, input, action, description, words, chinese.module];
    const form = this.#form;
    const offering = this.#offering;
    const { readOnly } = this.#place.view;
    const rule = offering.ruleAbove(readOnly);
    const title = form ? readable(formTitle(form, words)) : guard(sources, () => readable(requestTitle(call, words)));
    // The input of a call that only asks would repeat the form, and put its address before its host.
    const proposal =
      form && action.kind === 'ask' ? nothing : guard(sources, () => renderProposal(call, description ?? '', words));
    return html`<div part="request" class="request detail" role="group" aria-labelledby="title" @keydown=${this.#onKey}>
      <h2 id="title" part="heading">${icon(offering.icon)}<span>${title}</span></h2>
      ${description && !isOnlyPath(description, action) ? html`<p class="description" dir="auto">${renderWords(description)}</p>` : nothing}
      ${this.#questionForm.render(offering.questions, readOnly, words)} ${proposal}
      ${this.#formSlot.render(Boolean(readOnly), words)}
      ${warning ? html`<p part="warning" class="note caution">${withAlertSign(renderWords(warning))}</p>` : nothing}
      ${path ? html`<p class="note">${words.say('approvalBlockedPath')} <code>${path}</code></p>` : nothing}
      ${rule ? html`<p id="rule" class="note">${words.say('approvalRule')} <bdi>${rule}</bdi></p>` : nothing}
      ${this.#renderFailure()}
      ${readOnly ? html`<p class="note">${words.say('approvalReadOnly')}</p>` : this.#renderButtons(offering)}
    </div>`;
  }

  #renderFailure(): unknown {
    const cause = this.#failure;
    if (cause === undefined) return nothing;
    const text = this.#language.words.say(cause ? 'approvalNotSent' : 'approvalNotSentBare', { cause });
    return html`<p class="note failed" role="alert">${withAlertSign(text)}</p>`;
  }

  #renderButtons(offering: Offering): TemplateResult {
    const { words } = this.#language;
    const { subject, offers, takesReason } = offering;
    // While a reason is written, the button that stands out is the one that Enter presses.
    const primary =
      takesReason && this.#reason.isOpen ? offers[0] : offers.findLast(({ decision }) => decision === 'allow');
    // `aria-disabled` and not `disabled`, which would drop the keyboard's place while the decision is being sent.
    const renderOffer = (offer: Offer): TemplateResult =>
      html`<button
        type="button"
        part=${offer.decision === 'cancelled' ? 'cancel' : offer.decision}
        class=${offer === primary ? 'primary' : ''}
        aria-describedby=${ifDefined(offer.decision === 'always' && offering.ruleAbove(false) ? 'rule' : undefined)}
        aria-disabled=${this.#sending !== undefined || this.#guard.isNew}
        ?disabled=${allows(offer) && !this.#canAllow}
        @click=${(event: MouseEvent) => this.#guard.accepts(event) && this.#decide(offer)}
      >
        ${offering.labelOf(offer)}
      </button>`;
    return html`<div class="actions">
      ${takesReason ? this.#reason.render(subject === 'plan', words) : nothing}
      <span class="sending" role="status">${this.#sending ? words.say('approvalSending') : ''}</span>
      <div class="offers">${offers.map(renderOffer)}</div>
    </div>`;
  }

  /** Enter in the reason denies, and in a form's field or an answer of the reader's own it submits. */
  #onKey(event: KeyboardEvent): void {
    const field = event.target;
    if (event.key !== 'Enter' || isComposing(event) || !(field instanceof HTMLInputElement)) return;
    if (!field.form && (field.type !== 'text' || !field.value.trim())) return;
    const wanted = field.id === 'reason' ? 'deny' : 'allow';
    const offer = this.#offering.offers.find(({ decision }) => decision === wanted);
    if (!offer || this.#place.view.readOnly || (wanted === 'allow' && !this.#canAllow)) return;
    event.preventDefault();
    this.#decide(offer);
  }

  #decide(offer: Offer): void {
    if (!this.#isOpen || this.#sending) return;
    const { decision, id } = offer;
    const filled = this.#form && allows(offer) ? this.#formSlot.view?.submit(this.#form, this.#language.words) : {};
    if (!filled) return;
    const detail: DecisionDetail = { callId: this.#call?.key ?? '', decision, ...filled };
    const reason = this.#reason.text;
    if (decision === 'deny' && reason) detail.reason = reason;
    const { questions } = this.#offering;
    if (decision !== 'deny' && questions.length) Object.assign(detail, this.#questionForm.answersTo(questions));
    if (id !== undefined) detail.optionId = id;
    this.#failure = undefined;
    this.#sent = detail;
    this.decision = decision;
    const event = new DecisionEvent({ ...detail });
    event.onSending((sent) => void this.#waitFor(sent, detail));
    event.dispatchOn(this);
    this.#drawKeepingFocus();
  }

  async #waitFor(sent: Promise<unknown>, detail: DecisionDetail): Promise<void> {
    this.#sending = detail;
    this.#sent = undefined;
    this.decision = '';
    const failure = await sent.then(
      () => undefined,
      (error: unknown) => asText(asFields(error).message) ?? textFrom(error),
    );
    if (this.#sending !== detail) return;
    this.#sending = undefined;
    this.#failure = failure;
    // The source may have reported a decision of its own while this one was being sent.
    if (failure === undefined && !this.decision) this.decision = (this.#sent = detail).decision;
    this.#drawKeepingFocus();
  }

  /** The buttons go with the request, and the keyboard's place would go with them. */
  #drawKeepingFocus(): void {
    const hadFocus = Boolean(this.shadowRoot?.activeElement);
    this.requestUpdate();
    this.performUpdate();
    if (hadFocus) this.renderRoot.querySelector<HTMLElement>('.verdict')?.focus({ preventScroll: true });
  }
}
