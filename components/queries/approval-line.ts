/** What a request and its answer say, on the screen and in an export. */
import { actionOf, fromInput } from '../actions/derive.js';
import type { Strings } from '../language/languages.js';
import { toWording, type Wording, type WordingValue } from '../language/wording.js';
import type { Words } from '../language/words.js';
import type { Action } from '../model/action.js';
import type { Call } from '../model/items.js';
import { asFields } from '../text/narrow.js';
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

interface Decided {
  /** Empty when the call ended with no answer on record. */
  readonly decision: string;
  readonly answers?: unknown;
  readonly reason?: string | undefined;
  /** What "Always allow" granted. */
  readonly grant?: string | undefined;
}

interface VerdictLine {
  readonly label: string;
  readonly remark: string | undefined;
  readonly isAllowed: boolean;
  readonly answered: readonly [question: string, answer: unknown][];
}

export function verdictLine(
  { decision, answers, reason, grant }: Decided,
  isQuestion: boolean,
  words: Words,
): VerdictLine {
  const isAllowed = decision === 'allow' || decision === 'always';
  const answered = isAllowed ? Object.entries(asFields(answers)) : [];
  const isAnswered = answered.length > 0 || (isAllowed && isQuestion);
  const outcome = isQuestion && decision === 'deny' ? 'approvalSkipped' : VERDICTS.get(decision);
  const label = words.say(isAnswered ? 'approvalAnswered' : (outcome ?? 'approvalClosed'));
  return { label, remark: decision === 'always' ? grant : reason, isAllowed, answered };
}
