/** The plain form of a request and of its answer. */
import Ban from 'lucide/dist/esm/icons/ban.mjs';
import CircleMinus from 'lucide/dist/esm/icons/circle-minus.mjs';
import ShieldCheck from 'lucide/dist/esm/icons/shield-check.mjs';
import ShieldQuestion from 'lucide/dist/esm/icons/shield-question-mark.mjs';
import { iconSketch, sketch, type ElementSketch, type Sketch } from '../content/sketch.js';
import type { Words } from '../language/words.js';
import type { Approval, Call } from '../model/items.js';
import {
  commandGrantedBy,
  formTitle,
  optionLabel,
  repeatsStatus,
  requestTitle,
  verdictLine,
} from '../queries/approval-line.js';
import { withoutEscapes } from '../text/ansi.js';
import { reveal } from '../text/invisible.js';
import { shownText } from '../text/json-text.js';
import { div, worded } from './form.js';

const readable = (text = ''): string => reveal(withoutEscapes(text));

/** What a request said besides its call. */
export function requestNotes(
  { description, warning, blockedPath, form }: Approval,
  call: Call,
  words: Words,
): Sketch[] {
  const path = blockedPath && `${words.say('approvalBlockedPath')} ${blockedPath}`;
  return [form && call.action.kind === 'ask' ? '' : description, warning, path].flatMap((text) =>
    text ? worded('p', 'note', readable(text)) : [],
  );
}

/** A request that waits. Its buttons need script, so it only keeps their room. */
export function requestSketch(call: Call, approval: Approval, proposal: readonly Sketch[], words: Words): Sketch {
  const title = readable(approval.form ? formTitle(approval.form, words) : requestTitle(call, words));
  const heading = sketch('h2', [iconSketch(ShieldQuestion), sketch('span', [title])]);
  return div('request detail', heading, ...requestNotes(approval, call, words), ...proposal, div('buttons-room'));
}

function grantOf({ rule = '', wording, options, optionId }: Approval, words: Words): string | undefined {
  const granted = commandGrantedBy(rule, wording);
  const chosen = options?.find(({ id }) => id === optionId);
  return (
    (granted?.isWholeRule ? granted.command : words.translate(rule, wording)) || (chosen && optionLabel(chosen, words))
  );
}

/** How it was answered. Where the call's row says all of that, it is only spoken. */
export function verdictOf(call: Call, approval: Approval, words: Words): { verdict: ElementSketch; isDrawn: boolean } {
  const { decision = '', form } = approval;
  const question = call.action.kind === 'ask' && !form ? call.action.questions[0]?.text : undefined;
  const decided = { ...approval, decision, grant: grantOf(approval, words) };
  const { label, remark, isAllowed, answered } = verdictLine(decided, Boolean(question), words);
  const repeatsRow = repeatsStatus(decision, call.status);
  const answers = answered.flatMap(([asked, answer]): Sketch[] => {
    const said = sketch('bdi', [reveal(shownText(answer))], form ? undefined : 'said');
    if (form) return [worded('dt', '', reveal(asked)), sketch('dd', [said])];
    if (answered.length === 1 && asked === question) return [sketch('span', [reveal(asked)], 'spoken'), ' ', said];
    return [worded('div', '', reveal(asked), ' ', said)];
  });
  const isDrawn = !repeatsRow || Boolean(remark) || answers.length > 0;
  const verdict = div(
    isDrawn ? 'verdict' : 'verdict spoken',
    iconSketch(isAllowed ? ShieldCheck : decision === 'deny' && !question ? Ban : CircleMinus),
    sketch('div', [
      sketch('span', [label], repeatsRow ? 'spoken' : undefined),
      ' ',
      remark ? sketch('bdi', [reveal(remark)], form ? 'asker' : 'said') : '',
      ...(form && answers.length ? [sketch('dl', answers, 'values')] : answers),
    ]),
  );
  return { verdict, isDrawn };
}
