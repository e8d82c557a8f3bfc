/** What a request and its answer say, on the screen and in an export. */
import { actionOf, fromInput } from '../actions/derive.js';
import type { Strings } from '../language/languages.js';
import { toWording, type Wording, type WordingValue } from '../language/wording.js';
import type { Words } from '../language/words.js';
import type { Action } from '../model/action.js';
import { fieldLabel, fieldsByWords, labelledValue, pageAt, valueUnder, type Form } from '../model/form.js';
import type { Approval, Call, Status } from '../model/items.js';
import { asFields, isFields } from '../text/narrow.js';
import { callLabel, verbOf } from './call-line.js';
import type { Verb } from './verb.js';

const QUESTIONS: Partial<Record<Verb, keyof Strings>> = {
  Run: 'approvalAskCommand',
  Read: 'approvalAskRead',
  Edit: 'approvalAskEdit',
  Write: 'approvalAskWrite',
  Delete: 'approvalAskDelete',
  Search: 'approvalAskSearch',
  List: 'approvalAskList',
  Fetch: 'approvalAskFetch',
  Delegate: 'approvalAskDelegate',
  ProposePlan: 'approvalAskPlan',
};

/** A heading has room for a file's name. The proposal under it gives the whole path. */
function targetOf(action: Action, words: Words): string | undefined {
  const files = action.kind === 'edit' ? action.files : action.kind === 'read' ? [action] : undefined;
  if (!files) return undefined;
  if (files.length > 1) return words.say('countFiles', { count: files.length });
  return files[0]?.path.split(/[\\/]/).findLast(Boolean) ?? '';
}

/** "Run this command?" As in the proposal, the input has the last word, and no custom renderer has a say. */
export function requestTitle(given: Pick<Call, 'name' | 'input' | 'action'>, words: Words): string {
  const count = given.action.kind === 'ask' ? given.action.questions.length : 0;
  if (count) return words.say('approvalQuestions', { count });
  const action = fromInput(given)?.action ?? given.action;
  const [verb, label, target] = [verbOf(action), callLabel({ ...given, action }, words), targetOf(action, words)];
  if (target === '' || (!verb && !given.name)) return words.say('approvalAskUnnamed');
  if (!verb) return words.say('approvalAsk', { tool: label });
  if (action.kind === 'shell' && action.language) return words.say('approvalAskCode');
  return words.say(QUESTIONS[verb] ?? 'approvalAskAction', { action: label, target: target ?? '' });
}

/** "crm asks for your input" */
export function formTitle({ server, url, fields }: Form, words: Words): string {
  const key = url !== undefined ? 'formAskOpen' : fields.length ? 'formAskValues' : 'formAskConfirm';
  return words.say(key, { server: server ?? words.say('formSomeServer') });
}

/** `Bash(git push:*)` or `bash(git push *)`: a few plain words, with no wildcard but at the end. */
const COMMAND_RULE = /^(\w+)\((\w[\w ./=@+-]{0,23}?)(?::\*| \*)?\)$/;

const onlyPartOf = (list: WordingValue | undefined): WordingValue | undefined =>
  typeof list === 'object' && list.parts?.length === 1 ? list.parts[0] : undefined;

/** The pattern in a rule that is one sentence, which allows one pattern and says for how long. */
function patternIn(wording: Wording | undefined): WordingValue | undefined {
  const sentence = onlyPartOf(wording);
  const grant = typeof sentence === 'object' ? sentence.values?.grant : undefined;
  return typeof grant === 'object' && grant.phrase === 'ruleAddAllow' ? onlyPartOf(grant.values?.calls) : undefined;
}

export interface GrantedCommand {
  readonly command: string;
  /** The rule says nothing more, such as where it holds. */
  readonly isWholeRule: boolean;
}

/** The command that a rule allows, if it allows no other and is short enough for a button. */
export function commandGrantedBy(rule: string, wording: unknown): GrantedCommand | undefined {
  const pattern = patternIn(toWording(wording, rule)) ?? rule;
  const [, name, command] = (typeof pattern === 'string' && COMMAND_RULE.exec(pattern)) || [];
  if (!name || !command) return undefined;
  const action = actionOf({ name, input: {} });
  return action.kind === 'shell' && !action.language ? { command, isWholeRule: pattern === rule } : undefined;
}

/** The labels and codes that many agents give their options. Any other is the agent's own, and stays as it is. */
const STOCK_LABELS: readonly (readonly [keyof Strings, string])[] = [
  ['approvalAllow', 'allow accept approve'],
  ['approvalOnce', 'once allowonce proceedonce'],
  ['optionSession', 'allowforsession allowforthissession acceptforsession approveforsession'],
  ['approvalAlways', 'always alwaysallow allowalways proceedalways'],
  ['approvalDeny', 'deny denyonce reject rejectonce decline'],
  ['approvalAlwaysDeny', 'alwaysdeny denyalways alwaysreject rejectalways'],
];

const BY_SPELLING = new Map(STOCK_LABELS.flatMap(([key, labels]) => labels.split(' ').map((label) => [label, key])));

/** `Allow once`, `allow_once` and `allowOnce` are one spelling. */
export const stockLabelOf = (label: string): keyof Strings | undefined =>
  BY_SPELLING.get(label.toLowerCase().replace(/[ _-]/g, ''));

export function optionLabel({ label = '', wording }: { label?: string; wording?: unknown }, words: Words): string {
  const stock = stockLabelOf(label);
  return stock ? words.say(stock) : words.translate(label, wording);
}

const VERDICTS = new Map<string, keyof Strings>([
  ['allow', 'approvalAllowed'],
  ['always', 'approvalAlwaysAllowed'],
  ['deny', 'approvalDenied'],
  ['cancelled', 'approvalCancelled'],
]);

const STATUS_BY_DECISION = new Map<string, Status>([
  ['deny', 'denied'],
  ['cancelled', 'interrupted'],
  ['', 'unanswered'],
  ['unknown', 'unanswered'],
]);

/** Whether a call's status says what was decided. */
export const repeatsStatus = (decision: string, status: Status): boolean => STATUS_BY_DECISION.get(decision) === status;

interface Decided {
  /** Empty when the call ended with no answer on record. */
  readonly decision: string;
  readonly answers?: unknown;
  readonly reason?: string | undefined;
  /** What "Always allow" granted. */
  readonly grant?: string | undefined;
  readonly form?: Form | undefined;
  readonly values?: unknown;
}

interface VerdictLine {
  readonly label: string;
  readonly remark: string | undefined;
  readonly isAllowed: boolean;
  readonly answered: readonly [question: string, answer: unknown][];
}

/** A form's values by their fields' labels, in the form's order. One that has no field keeps its name. */
function labelledValues(form: Form, values: unknown): [string, unknown][] {
  const names = new Set(form.fields.map(({ name }) => name));
  const known = [...fieldsByWords(form, fieldLabel)].map(([label, field]): [string, unknown] => [
    label,
    labelledValue(field, valueUnder(values, field.name)),
  ]);
  const others = Object.entries(asFields(values)).filter(([name]) => !names.has(name));
  return [...known, ...others].filter(([, value]) => value != null);
}

/** All that is shown of a form once it is over. Its fields' labels become the names of its values. */
export function shownForm({
  form,
  values,
  answers,
  decision,
}: Approval): Pick<Approval, 'form' | 'values' | 'answers'> {
  if (!form) return {};
  const given = values ? Object.fromEntries(labelledValues(form, values)) : answers;
  const shown = decision === 'allow' || decision === 'always' ? (given as Approval['values']) : undefined;
  return { form: { ...form, fields: [] }, values: shown, answers: undefined };
}

function formVerdictLine({ decision, answers, values, reason }: Decided, form: Form, words: Words): VerdictLine {
  const isAllowed = decision === 'allow' || decision === 'always';
  const inWords = (value: unknown): unknown => {
    if (typeof value === 'boolean') return words.say(value ? 'formYes' : 'formNo');
    if (!Array.isArray(value) || value.some((each) => typeof each === 'object')) return value;
    return value.length ? value.join(words.say('formListSeparator')) : words.say('formNone');
  };
  const given = !isAllowed ? [] : isFields(values) ? labelledValues(form, values) : Object.entries(asFields(answers));
  const answered = given.map(([label, value]): [string, unknown] => [label, inWords(value)]);
  const accepted = answered.length ? 'approvalAnswered' : 'formAccepted';
  const outcome = isAllowed ? accepted : decision === 'deny' ? 'formDeclined' : VERDICTS.get(decision);
  const page = pageAt(form.url ?? '');
  if (form.url) answered.unshift([words.say('formAddress'), page?.href ?? form.url]);
  if (page) answered.unshift([words.say('formHost'), page.host]);
  const remark = [form.server && words.say('formAskedBy', { server: form.server }), reason].filter(Boolean).join(' · ');
  return { label: words.say(outcome ?? 'approvalClosed'), remark, isAllowed, answered };
}

export function verdictLine(decided: Decided, isQuestion: boolean, words: Words): VerdictLine {
  const { decision, answers, reason, grant, form } = decided;
  if (form) return formVerdictLine(decided, form, words);
  const isAllowed = decision === 'allow' || decision === 'always';
  const answered = isAllowed ? Object.entries(asFields(answers)) : [];
  const isAnswered = answered.length > 0 || (isAllowed && isQuestion);
  const outcome = isQuestion && decision === 'deny' ? 'approvalSkipped' : VERDICTS.get(decision);
  const label = words.say(isAnswered ? 'approvalAnswered' : (outcome ?? 'approvalClosed'));
  return { label, remark: decision === 'always' ? grant : reason, isAllowed, answered };
}
