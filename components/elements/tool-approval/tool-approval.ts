import type { PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { Place } from '../../context/place.js';
import { baseStyles } from '../../styles/base.styles.js';
import type { Answers, Decision } from '../../transcript/items.js';
import { DetailedElement } from '../detailed-element.js';
import { dataFrom } from '../json-attribute.js';
import { setState } from '../states.js';
import { callAround, type EnclosingCall } from '../tool-call/nested.js';
import { reflectedText, textFrom } from '../values.js';
import type { ApprovalView } from './approval-view.js';
import { DecisionEvent, type DecisionDetail } from './decision-event.js';

const PAST_ASKING: readonly unknown[] = ['background', 'done', 'error', 'denied', 'interrupted'];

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
export class ToolApproval extends DetailedElement {
  static override styles = baseStyles;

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

  readonly #place: Place = new Place(this, { onLink: () => this.#join() });
  /** Kept apart from the properties, which a framework may write back to empty before the app has the answer. */
  #sent?: DecisionDetail;
  #callId?: string;
  #view?: ApprovalView;

  get #call(): EnclosingCall | undefined {
    return callAround(this.#place);
  }

  get #decision(): string {
    return textFrom(this.decision) || (this.#sent?.decision ?? '');
  }

  get #isOpen(): boolean {
    return !this.#decision && !PAST_ASKING.includes(this.#call?.effectiveStatus);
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
      this.#view?.clear();
      if (this.#sent?.decision === this.decision) this.decision = '';
    }
    if (isReused || (this.decision && this.decision !== this.#sent?.decision)) this.#sent = undefined;
  }

  protected override updated(changed: PropertyValues<this>): void {
    setState(this, 'pending', this.#isOpen);
    if (changed.has('decision')) this.#call?.requestUpdate();
  }

  protected override render(): unknown {
    return this.withDetails(({ ApprovalView }) => {
      const view = (this.#view ??= new ApprovalView(this, (detail) => this.#decide(detail)));
      if (this.#isOpen) return view.renderRequest(this.#callId, this.#call);
      const answers = dataFrom(this.answers) ?? this.#sent?.answers;
      const reason = textFrom(this.reason) || this.#sent?.reason;
      return view.renderVerdict({ decision: this.#decision, answers, reason });
    });
  }

  #decide(detail: DecisionDetail): void {
    if (!this.#isOpen) return;
    const hadFocus = Boolean(this.shadowRoot?.activeElement);
    this.#sent = detail;
    this.decision = detail.decision;
    this.performUpdate();
    // The button is gone, and the keyboard's place would go with it.
    if (hadFocus) this.renderRoot.querySelector<HTMLElement>('.verdict')?.focus({ preventScroll: true });
    this.dispatchEvent(new DecisionEvent({ ...detail }));
  }
}
