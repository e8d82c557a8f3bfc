/** The plain form of a request and of its answer. */
import { iconSketch, sketch, type ElementSketch, type Sketch } from '../content/sketch.js';
import { offeringOf, readable, verdictSketch, type Offering } from '../elements/tool-approval/answers.js';
import { formSketches } from '../elements/tool-approval/form-sketch.js';
import { alertSketch, describeProposal, isOnlyPath, type ActionView } from '../elements/tool-approval/proposal.js';
import type { Question } from '../model/action.js';
import type { Approval, Call } from '../model/items.js';
import { formTitle, requestTitle } from '../queries/approval-line.js';
import { changeWord, describeFileEdit } from '../queries/call-body.js';
import { mayBeAsked } from '../queries/tally.js';
import { reveal } from '../text/invisible.js';
import { bodySketches, wordsSketch } from './body.js';
import { plainCode } from './boxes.js';
import { div, restSketches, styledAs, worded, type PlainSetting } from './form.js';
import { plainProse } from './prose.js';

/** Answering needs script. */
const disabled = (tag: string, attributes: ElementSketch['attributes'], ...children: Sketch[]): Sketch => ({
  tag,
  attributes: { ...attributes, disabled: '' },
  children,
});

function questionSketch({ header, text, choices, multiple }: Question, setting: PlainSetting): Sketch {
  const shown = (said = ''): Sketch => wordsSketch(reveal(said), setting);
  const own = setting.words.say('approvalOwnAnswer');
  return sketch('fieldset', [
    worded('legend', '', header ? sketch('span', [shown(header)], 'topic') : '', shown(text)),
    ...choices.flatMap(({ label, description, preview }) => [
      sketch('label', [
        disabled('input', { type: multiple ? 'checkbox' : 'radio' }),
        worded('span', '', shown(label), ' ', sketch('span', [shown(description)], 'note')),
      ]),
      preview ? plainCode({ content: reveal(preview), maxLines: 10 }, setting) : '',
    ]),
    setting.view.readOnly ? '' : disabled('input', { type: 'text', 'aria-label': own, placeholder: own }),
  ]);
}

function viewSketches(view: ActionView, setting: PlainSetting): Sketch[] {
  switch (view.type) {
    case 'command':
      return [
        div('command', plainCode({ content: view.text, wrap: true }, setting)),
        view.note && worded('p', 'note', wordsSketch(view.note, setting)),
      ];
    case 'plan':
      return [div('plan', styledAs('tool-markdown', [plainProse(view.text, setting)]))];
    case 'plan-source':
      return [plainCode({ content: view.text, wrap: true }, setting)];
    case 'files':
      return view.files.flatMap((file) => [
        div('', sketch('code', [file.path], 'path'), ` ${changeWord(file, setting) ?? ''}`),
        ...bodySketches(describeFileEdit(file, false), setting),
      ]);
    case 'questions':
      return [];
  }
}

function proposalSketches(call: Call, said: string, setting: PlainSetting): Sketch[] {
  const { view, others, hadInvisible } = describeProposal(call, said);
  return [
    ...(view ? viewSketches(view, setting) : []),
    ...bodySketches(others, setting),
    hadInvisible ? alertSketch(setting.words.say('approvalHidden')) : '',
  ];
}

function buttonsSketch(offering: Offering, { words, view }: PlainSetting): Sketch {
  if (view.readOnly) return sketch('p', [words.say('approvalReadOnly')], 'note');
  const explain = words.say(offering.subject === 'plan' ? 'approvalExplainPlan' : 'approvalExplain');
  return div(
    'actions',
    offering.takesReason ? disabled('button', { class: 'explain' }, explain) : '',
    div('offers', ...offering.offers.map((offer) => disabled('button', {}, offering.labelOf(offer)))),
  );
}

function requestSketch(call: Call, approval: Approval, setting: PlainSetting): Sketch {
  const { words, view } = setting;
  const { form } = approval;
  const offering = offeringOf(call.action, approval, words);
  const title = readable(form ? formTitle(form, words) : requestTitle(call, words));
  const [description, warning] = [readable(approval.description), readable(approval.warning)];
  const labelled = (label: string, tag: string, text: string): Sketch =>
    text && sketch('p', [`${label} `, sketch(tag, [text])], 'note');
  return div(
    'request detail',
    sketch('h2', [iconSketch(offering.icon), sketch('span', [title])]),
    description && !isOnlyPath(description, call.action)
      ? worded('p', 'description', wordsSketch(description, setting))
      : '',
    ...offering.questions.map((question) => questionSketch(question, setting)),
    ...(form && call.action.kind === 'ask' ? [] : proposalSketches(call, description, setting)),
    ...(form ? formSketches(form, { words, isReadOnly: Boolean(view.readOnly) }) : []),
    warning && alertSketch(wordsSketch(warning, setting)),
    labelled(words.say('approvalBlockedPath'), 'code', readable(approval.blockedPath)),
    labelled(words.say('approvalRule'), 'bdi', offering.ruleAbove(view.readOnly)),
    buttonsSketch(offering, setting),
  );
}

function verdictOf(call: Call, approval: Approval, setting: PlainSetting): ReturnType<typeof verdictSketch> {
  const offering = offeringOf(call.action, approval, setting.words);
  const verdict = {
    ...approval,
    decision: approval.decision ?? '',
    grant: offering.grantOf(approval.optionId),
    rowStatus: call.status,
    rowQuestion: offering.questions[0]?.text,
  };
  return verdictSketch(verdict, setting.words, (text) => wordsSketch(text, setting));
}

/** What a request said besides its call. */
function requestNotes(
  call: Call,
  { description, warning, blockedPath, form }: Approval,
  { words }: PlainSetting,
): Sketch[] {
  const path = blockedPath && `${words.say('approvalBlockedPath')} ${blockedPath}`;
  return [form && call.action.kind === 'ask' ? '' : description, warning, path].flatMap((text) =>
    text ? worded('p', 'note', readable(text)) : [],
  );
}

/** What a request said opens from its verdict. If that is only spoken, it stands in the call's body. */
export function notesWithoutVerdict(call: Call, setting: PlainSetting): Sketch[] {
  const { approval } = call;
  return approval && !verdictOf(call, approval, setting).isInSight ? requestNotes(call, approval, setting) : [];
}

export function plainApproval(call: Call, approval: Approval, setting: PlainSetting): Sketch {
  if (!approval.decision && mayBeAsked(call.status))
    return styledAs('tool-approval', [requestSketch(call, approval, setting)]);
  const { drawn, isInSight } = verdictOf(call, approval, setting);
  const notes = isInSight ? requestNotes(call, approval, setting) : [];
  const content = (): Sketch[] => [sketch('div', notes, 'detail')];
  return styledAs('tool-approval', notes.length ? restSketches({ summary: [drawn], content }, setting) : [drawn]);
}
