/** The answers that a request offers, the guard against a stray press, and the answer that was given. */
import { html, nothing, type ReactiveControllerHost, type TemplateResult } from 'lit';
import Ban from 'lucide/dist/esm/icons/ban.mjs';
import CircleMinus from 'lucide/dist/esm/icons/circle-minus.mjs';
import ShieldCheck from 'lucide/dist/esm/icons/shield-check.mjs';
import { icon } from '../../content/icon.js';
import { textFrom } from '../../dom/converters.js';
import type { Words } from '../../language/words.js';
import type { Action } from '../../model/action.js';
import { canBeAccepted, type Form } from '../../model/form.js';
import type { ApprovalOption, Decision, Status } from '../../model/items.js';
import { optionLabel, stockLabelOf, repeatsStatus, verdictLine } from '../../queries/approval-line.js';
import { renderWords } from '../../renderers/parts.js';
import { reveal } from '../../text/invisible.js';
import { asFields, asList, asText } from '../../text/narrow.js';

/** One button of a request. It has an `id` if the request listed it. */
export type Offer = Pick<ApprovalOption, 'label'> & {
  readonly decision: Decision | 'cancelled';
  readonly id?: string;
  readonly wording?: unknown;
};

/** From the most cautious, so that the button at the end allows the least that lets the call run. */
const ORDER: readonly Decision[] = ['deny', 'always', 'allow'];
const WORDS = {
  deny: 'approvalDeny',
  always: 'approvalAlways',
  allow: 'approvalAllow',
  cancelled: 'formCancel',
} as const;
const WORDS_BY_SUBJECT = {
  call: WORDS,
  plan: { ...WORDS, allow: 'approvalGoAhead' },
  questions: { ...WORDS, deny: 'approvalSkip', allow: 'approvalSubmit' },
  form: { ...WORDS, deny: 'formDecline', allow: 'approvalSubmit' },
  consent: { ...WORDS, deny: 'formDecline', allow: 'formAccept' },
} as const;

/** What a request is about. */
export type Subject = keyof typeof WORDS_BY_SUBJECT;

export function subjectOf(action: Action | undefined, form: Form | undefined): Subject {
  if (form) return form.fields.length ? 'form' : 'consent';
  if (action?.kind === 'ask' && action.questions.length) return 'questions';
  return action?.kind === 'plan' && action.markdown !== undefined ? 'plan' : 'call';
}

/** Only what the request lists, if it has a list. */
export function offersOf(options: unknown, hasRule: boolean): Offer[] {
  const listed = asList(options).map(asFields);
  if (listed.length === 0)
    return ORDER.filter((decision) => hasRule || decision !== 'always').map((decision) => ({ decision }));
  return ORDER.flatMap((decision) =>
    listed
      .filter((option) => option.decision === decision)
      .map(({ id, label, wording }) => ({ decision, id: asText(id), label: asText(label), wording })),
  );
}

/** Any form can be cancelled. One that cannot be filled in rightly cannot be accepted. */
export function formOffersOf(options: unknown, form: Form): Offer[] {
  const offers = offersOf(options, false).filter(({ decision }) => decision === 'deny' || canBeAccepted(form));
  return [{ decision: 'cancelled' }, ...offers];
}

export const labelOf = (offer: Offer, subject: Subject, words: Words): string =>
  offer.label ? optionLabel(offer, words) : words.say(WORDS_BY_SUBJECT[subject][offer.decision]);

/** It says "Always allow" and no more, so its button may go on to name the command. */
export const isPlainAlways = ({ decision, label }: Offer): boolean =>
  decision === 'always' && (!label || stockLabelOf(label) === 'approvalAlways');

const GUARD_MS = 500;

/** Ignores presses on a request that has only just appeared: they were meant for what stood there before. */
export class PressGuard {
  isNew = false;
  readonly #host: ReactiveControllerHost;
  #shown: string | false = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  /** `request` names what can be answered now, if anything can. */
  noteShown(request: string | false): void {
    if (request === this.#shown) return;
    this.#shown = request;
    this.isNew = request !== false;
    clearTimeout(this.#timer);
    if (!this.isNew) return;
    this.#timer = setTimeout(() => {
      this.isNew = false;
      this.#host.requestUpdate();
    }, GUARD_MS);
  }

  /** A press by key or by `click()` has no `detail`. It is always deliberate, because a new request never takes the focus. */
  accepts(press: UIEvent): boolean {
    return !this.isNew || press.detail === 0;
  }
}

interface Verdict {
  /** Empty when the call ended with no answer on record. */
  readonly decision: string;
  readonly answers?: unknown;
  readonly reason?: string;
  /** What "Always allow" granted. */
  readonly grant?: string;
  /** What the call's row says. */
  readonly rowStatus?: Status;
  readonly rowQuestion?: string;
  readonly form?: Form;
  readonly values?: unknown;
}

const renderValues = (values: readonly [string, unknown][]): unknown =>
  values.length
    ? html`<dl class="values">
        ${values.map(
          ([label, value]) =>
            html`<dt dir="auto">${reveal(label)}</dt>
              <dd><bdi>${reveal(textFrom(value))}</bdi></dd>`,
        )}
      </dl>`
    : nothing;

/** What was chosen, once there is nothing left to choose. */
export function renderVerdict(verdict: Verdict, words: Words): TemplateResult {
  const { decision, rowStatus, rowQuestion } = verdict;
  const { label, remark, isAllowed, answered } = verdictLine(verdict, Boolean(rowQuestion), words);
  const repeatsRow = rowStatus !== undefined && repeatsStatus(decision, rowStatus);
  const renderAnswer = ([question, answer]: [string, unknown]): TemplateResult => {
    const said = html`<bdi class="said">${renderWords(reveal(textFrom(answer)))}</bdi>`;
    return answered.length === 1 && question === rowQuestion
      ? html`<span class="spoken">${reveal(question)}</span> ${said}`
      : html`<div dir="auto">${renderWords(reveal(question))} ${said}</div>`;
  };
  return html`<div
    part="verdict"
    class=${repeatsRow && !remark && !answered.length ? 'verdict spoken' : 'verdict'}
    tabindex="-1"
  >
    ${icon(isAllowed ? ShieldCheck : decision === 'deny' && !rowQuestion ? Ban : CircleMinus)}
    <div>
      <span class=${repeatsRow ? 'spoken' : ''}>${label}</span>
      ${remark ? html`<bdi class=${verdict.form ? 'asker' : 'said'}>${renderWords(reveal(remark))}</bdi>` : nothing}
      ${verdict.form ? renderValues(answered) : answered.map(renderAnswer)}
    </div>
  </div>`;
}
