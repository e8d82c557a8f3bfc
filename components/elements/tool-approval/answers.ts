/** The answers that a request offers, and the one that was given. The element and its plain form both draw from this. */
import Ban from 'lucide/dist/esm/icons/ban.mjs';
import CircleMinus from 'lucide/dist/esm/icons/circle-minus.mjs';
import ListChecks from 'lucide/dist/esm/icons/list-checks.mjs';
import MessageQuestion from 'lucide/dist/esm/icons/message-circle-question-mark.mjs';
import ShieldCheck from 'lucide/dist/esm/icons/shield-check.mjs';
import ShieldQuestion from 'lucide/dist/esm/icons/shield-question-mark.mjs';
import type { IconShape } from '../../content/icon.js';
import { iconSketch, sketch, type ElementSketch, type Sketch } from '../../content/sketch.js';
import { textFrom } from '../../dom/converters.js';
import type { Words } from '../../language/words.js';
import type { Action, Question } from '../../model/action.js';
import { canBeAccepted, type Form } from '../../model/form.js';
import type { ApprovalOption, Decision, Status } from '../../model/items.js';
import {
  commandGrantedBy,
  optionLabel,
  stockLabelOf,
  repeatsStatus,
  verdictLine,
} from '../../queries/approval-line.js';
import { withoutEscapes } from '../../text/ansi.js';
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
type Subject = keyof typeof WORDS_BY_SUBJECT;

const ICONS: Record<Subject, IconShape> = {
  call: ShieldQuestion,
  plan: ListChecks,
  questions: MessageQuestion,
  form: MessageQuestion,
  consent: ShieldQuestion,
};

/** A request's own words, with nothing in them that hides or colours text. */
export const readable = (text: unknown): string => reveal(withoutEscapes(textFrom(text)));

function subjectOf(action: Action | undefined, form: Form | undefined): Subject {
  if (form) return form.fields.length ? 'form' : 'consent';
  if (action?.kind === 'ask' && action.questions.length) return 'questions';
  return action?.kind === 'plan' && action.markdown !== undefined ? 'plan' : 'call';
}

/** Only what the request lists, if it has a list. */
function offersOf(options: unknown, hasRule: boolean): Offer[] {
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
function formOffersOf(options: unknown, form: Form): Offer[] {
  const offers = offersOf(options, false).filter(({ decision }) => decision === 'deny' || canBeAccepted(form));
  return [{ decision: 'cancelled' }, ...offers];
}

const labelOf = (offer: Offer, subject: Subject, words: Words): string =>
  offer.label ? optionLabel(offer, words) : words.say(WORDS_BY_SUBJECT[subject][offer.decision]);

/** It says "Always allow" and no more, so its button may go on to name the command. */
const isPlainAlways = ({ decision, label }: Offer): boolean =>
  decision === 'always' && (!label || stockLabelOf(label) === 'approvalAlways');

interface Request {
  readonly form?: Form | undefined;
  readonly options?: unknown;
  readonly rule?: string | undefined;
  readonly wording?: unknown;
  readonly noReason?: boolean | undefined;
}

export interface Offering {
  readonly subject: Subject;
  readonly icon: IconShape;
  readonly questions: readonly Question[];
  readonly offers: readonly Offer[];
  readonly takesReason: boolean;
  labelOf(offer: Offer): string;
  /** The rule stands in full above the buttons, unless each button that grants it says all of it. */
  ruleAbove(isReadOnly: boolean | undefined): string;
  /** What "Always allow" granted. */
  grantOf(optionId: string | undefined): string | undefined;
}

export function offeringOf(action: Action | undefined, request: Request, words: Words): Offering {
  const { form, options, rule = '', wording, noReason } = request;
  const subject = subjectOf(action, form);
  const questions = action?.kind === 'ask' && !form ? action.questions : [];
  const offers = form ? formOffersOf(options, form) : offersOf(options, rule !== '' && questions.length === 0);
  const granted = commandGrantedBy(rule, wording);
  return {
    subject,
    icon: ICONS[subject],
    questions,
    offers,
    takesReason: subject !== 'questions' && !noReason && offers[0]?.decision === 'deny',
    labelOf: (offer) =>
      granted && isPlainAlways(offer)
        ? words.say('approvalAlwaysCommand', { command: granted.command })
        : reveal(labelOf(offer, subject, words)),
    ruleAbove(isReadOnly) {
      const granting = offers.filter(({ decision }) => decision === 'always');
      const isOnButtons = !isReadOnly && granted?.isWholeRule && granting.every(isPlainAlways);
      return granting.length > 0 && !isOnButtons ? readable(words.translate(rule, wording)) : '';
    },
    grantOf(optionId) {
      const chosen = offers.find(({ id }) => id && id === optionId);
      return (
        (granted?.isWholeRule ? granted.command : words.translate(rule, wording)) ||
        (chosen?.label && optionLabel(chosen, words))
      );
    },
  };
}

interface Verdict {
  /** Empty when the call ended with no answer on record. */
  readonly decision: string;
  readonly answers?: unknown;
  readonly reason?: string | undefined;
  /** What "Always allow" granted. */
  readonly grant?: string | undefined;
  /** What the call's row says. */
  readonly rowStatus?: Status | undefined;
  readonly rowQuestion?: string | undefined;
  readonly form?: Form | undefined;
  readonly values?: unknown;
}

const worded = (tag: string, ...children: Sketch[]): Sketch => ({ tag, attributes: { dir: 'auto' }, children });

/**
 * What was chosen, once there is nothing left to choose. Where the call's row says all of that, it is only spoken.
 * `drawWords` draws a text that may be too long for a line.
 */
export function verdictSketch(
  verdict: Verdict,
  words: Words,
  drawWords: (text: string) => Sketch,
): { drawn: ElementSketch; isInSight: boolean } {
  const { decision, rowStatus, rowQuestion, form } = verdict;
  const { label, remark, isAllowed, answered } = verdictLine(verdict, Boolean(rowQuestion), words);
  const repeatsRow = rowStatus !== undefined && repeatsStatus(decision, rowStatus);
  const said = (text: unknown, className?: string): Sketch =>
    sketch('bdi', [drawWords(reveal(textFrom(text)))], className);
  const answers = answered.flatMap(([question, answer]): Sketch[] => {
    if (form) return [worded('dt', reveal(question)), sketch('dd', [said(answer)])];
    return answered.length === 1 && question === rowQuestion
      ? [sketch('span', [reveal(question)], 'spoken'), ' ', said(answer, 'said')]
      : [worded('div', drawWords(reveal(question)), ' ', said(answer, 'said'))];
  });
  const text = sketch('div', [
    sketch('span', [label], repeatsRow ? 'spoken' : undefined),
    ' ',
    remark ? said(remark, form ? 'asker' : 'said') : '',
    ' ',
    ...(form && answers.length > 0 ? [sketch('dl', answers, 'values')] : answers),
  ]);
  const sign = iconSketch(isAllowed ? ShieldCheck : decision === 'deny' && !rowQuestion ? Ban : CircleMinus);
  const isInSight = !repeatsRow || Boolean(remark) || answers.length > 0;
  return { drawn: sketch('div', [sign, text], isInSight ? 'verdict' : 'verdict spoken'), isInSight };
}
