/** What an open call holds, for each kind of action. The elements and the exports paint the same description. */
import { answersIn } from '../actions/ask.js';
import { reportIn } from '../actions/delegate.js';
import { fromInput } from '../actions/derive.js';
import { EDIT_RECEIPT } from '../actions/edit.js';
import { isOnlyATaskId, taskReportIn } from '../actions/other.js';
import { approvalIn, listedTasksIn, PLAN_RECEIPT } from '../actions/plan.js';
import { excerptOf } from '../actions/read.js';
import { gistOfRefusal } from '../actions/refusal.js';
import { NOTHING_FOUND } from '../actions/search.js';
import { splitExitLine } from '../actions/shell.js';
import { findingsIn } from '../actions/web.js';
import type { Words } from '../language/words.js';
import type {
  AskAction,
  DelegateAction,
  EditAction,
  FileEdit,
  PlanAction,
  Question,
  ReadAction,
  SearchAction,
  ShellAction,
  WebAction,
} from '../model/action.js';
import { unwrapResultText } from '../model/content-blocks.js';
import type { Call, Result } from '../model/items.js';
import { dataIn } from '../text/json-text.js';
import { markDirectionControls } from '../text/invisible.js';
import { asFields, isFields } from '../text/narrow.js';
import { relativePath } from '../text/paths.js';
import {
  describeArguments,
  describeBlocks,
  describeNote,
  describeText,
  listOf,
  type Body,
  type DescribeText,
  type EditPart,
  type Part,
} from './body.js';
import { tellingLineOf } from './error-line.js';
import { wholeDiffOf } from './file-texts.js';
import { dataOf } from './data.js';
import { exitText } from './figures.js';
import { attachmentsOf, blocksOf, hasFailed, hasSucceeded, isLive, resultTextOf, wasStopped } from './outcome.js';
import { splitAnswer } from '../model/answers.js';

export interface BodyContext {
  readonly words: Words;
  /** The working folder, when it is known. */
  readonly cwd?: string | undefined;
}

/** A call, with all that its body is described from. */
export interface OpenCall extends BodyContext {
  /** `callCount` is how many calls its subagent has made. */
  readonly call: Pick<Call, 'name' | 'input' | 'action' | 'status' | 'result'> & { readonly callCount: number };
  /** Live output so far. */
  readonly output: string | undefined;
  /** The row shows a renderer's summary, so it may not name what the call works on. */
  readonly hasOwnSummary?: boolean;
}

const CHANGE_WORDS = { added: 'newFile', moved: 'movedFile', deleted: 'deletedFile' } as const;

export const shownPath = (path: string, cwd: string | undefined): string =>
  markDirectionControls(relativePath(path, cwd));

/** "new", "deleted" or "moved from …". An ordinary change needs no word. */
export const changeWord = (
  { change, from = '' }: Pick<FileEdit, 'change' | 'from'>,
  { words, cwd }: BodyContext,
): string | undefined =>
  change === 'changed' ? undefined : words.say(CHANGE_WORDS[change], { path: shownPath(from, cwd) });

const describeFailure: DescribeText = (text) => ({ type: 'failure', body: describeText(text) });

const describeMarkdown: DescribeText = (text) => ({ type: 'markdown', text });

function describeContent(result: Result, words: Words, describe: DescribeText): Body {
  const blocks = blocksOf(result).map((block) =>
    block.type === 'text' ? { ...block, text: unwrapResultText(block.text) } : block,
  );
  const stderr = result.details?.stderr;
  const apart = result.details?.structuredContent ? dataOf(result).apart : undefined;
  if (apart) blocks.push({ type: 'data', value: apart });
  if (!stderr && blocks.every((block) => block.type === 'text' && !block.text.trim()))
    return describeNote(words.say('noOutput'));
  return [describeBlocks(blocks, describe), stderr ? { type: 'terminal', stderr } : undefined];
}

/** A result that has no call. */
export const describeLoneResult = (result: Result, words: Words): Body =>
  describeContent(result, words, result.error ? describeFailure : describeText);

/** The result says only that the work was handed on. */
const isHandedOn = ({ status }: OpenCall['call']): boolean => status === 'background' || status === 'unanswered';

/**
 * All that came back from a call. A kind of action says only what the text of a success holds, so that it cannot lose
 * live output, a failure, a refusal or a block that it did not expect.
 */
function describeOutcome({ call, output, words }: OpenCall, describeSuccess: DescribeText = describeText): Body {
  const { result } = call;
  const showsOutput = output && (!result || isHandedOn(call) || wasStopped(call));
  let describe = describeSuccess;
  if (wasStopped(call)) describe = (text) => describeNote(gistOfRefusal(text));
  else if (hasFailed(call)) describe = describeFailure;
  else if (isHandedOn(call)) describe = describeNote;
  return [
    showsOutput ? { type: 'terminal', output, streaming: isLive(call) } : undefined,
    result && describeContent(result, words, describe),
  ];
}

/** The arguments that the action does not hold. Switches that are off say nothing. */
function describeOthers({ call }: OpenCall, others = fromInput(call)?.others): Body {
  const isOn = ([, value]: [string, unknown]): boolean => value !== false;
  return describeArguments(isFields(others) ? Object.fromEntries(Object.entries(others).filter(isOn)) : others);
}

/** Until a call has succeeded, any of its arguments may be the reason why not. */
const describeRequest = (open: OpenCall, others?: unknown): Body =>
  hasSucceeded(open.call) ? describeOthers(open, others) : describeArguments(open.call.input);

function describeRead(action: ReadAction, open: OpenCall): Body {
  const { path } = action;
  if (!path) return undefined;
  const describeExcerpt: DescribeText = (text) => {
    const { lines, first, remark } = excerptOf(text, action);
    return [{ type: 'excerpt', text: lines.join('\n'), path, firstLine: first }, describeNote(remark)];
  };
  return [describeRequest(open), describeOutcome(open, describeExcerpt)];
}

function describeSearch({ query, path, lists }: SearchAction, open: OpenCall): Body {
  if ((query ?? path) === undefined) return undefined;
  const place = { [open.words.say('searchedPath')]: path && relativePath(path, open.cwd) };
  const scope = { ...place, ...asFields(fromInput(open.call)?.others) };
  const describeFindings: DescribeText = (text) => {
    if (lists === 'entries' || /^\s*[[{]/.test(text)) return describeText(text);
    return NOTHING_FOUND.test(text) ? describeNote(text) : { type: 'hits', text, searched: path };
  };
  return [describeRequest(open, scope), describeOutcome(open, describeFindings)];
}

export function describeFileEdit(file: FileEdit, streaming: boolean): EditPart {
  const whole = wholeDiffOf(file);
  return { type: 'edit', file, wholeText: whole?.before === '' ? whole.after : undefined, streaming };
}

function describeEdit({ files }: EditAction, open: OpenCall): Body {
  const streaming = open.call.status === 'streaming';
  if (files.length === 0 && !streaming) return undefined;
  // The row names a single file, and its diff shows an ordinary change.
  const needsName = ({ change }: FileEdit): boolean =>
    files.length > 1 || open.hasOwnSummary === true || change === 'moved' || change === 'deleted';
  const { status, result } = open.call;
  const isSaidByDiff =
    status === 'done' && result?.content === '' && !result.details?.stderr && files.some(({ diffs }) => diffs.length);
  const describeFile = (file: FileEdit): Body => [
    needsName(file)
      ? { type: 'file-name', file, name: shownPath(file.path, open.cwd), change: changeWord(file, open) }
      : undefined,
    describeFileEdit(file, streaming),
  ];
  return [
    listOf('files', files, describeFile),
    describeOthers(open),
    isSaidByDiff
      ? undefined
      : describeOutcome(open, (text) => (EDIT_RECEIPT.test(text) ? undefined : describeNote(text))),
  ];
}

function describeShell({ command, description, language }: ShellAction, open: OpenCall): Body {
  const { call } = open;
  if (!command && call.status !== 'streaming') return undefined;
  const ran = call.result && !wasStopped(call) && !isHandedOn(call);
  const attachments = attachmentsOf(call);
  const text = ran ? resultTextOf(call) : '';
  // Some agents give a command's output only as it runs.
  const output = (hasFailed(call) ? splitExitLine(text).output : text) || open.output || '';
  const stderr = ran ? call.result.details?.stderr : undefined;
  // A terminal that is not streaming says "(no output)", which only a command that ran and gave nothing may claim.
  const streaming = output || stderr ? !ran && isLive(call) : !ran || attachments.length > 0;
  const cause = ran && hasFailed(call) ? tellingLineOf({ ...call, output: open.output }) : undefined;
  return [
    describeNote(description),
    language ? { type: 'program', text: command, language } : undefined,
    { type: 'terminal', command: language ? '' : command, output, stderr, streaming, cause },
    ran && hasFailed(call) ? describeNote(exitText(call, open.words)) : undefined,
    ran ? describeBlocks(attachments) : describeOutcome({ ...open, output: undefined }),
  ];
}

const describePage: DescribeText = (text) =>
  dataIn(text) ? describeText(text) : { type: 'markdown', text, isWebPage: true };

function describeWeb({ url, query }: WebAction, open: OpenCall): Body {
  if (url)
    return [describeBlocks([{ type: 'source', url }]), describeOthers(open), describeOutcome(open, describePage)];
  if (query === undefined) return undefined;
  return [describeRequest(open), describeOutcome(open, (text) => describeBlocks(findingsIn(text), describePage))];
}

function describePlan({ steps = [], markdown = '' }: PlanAction, open: OpenCall): Body {
  const { call } = open;
  // A mark beside a step with no status would claim one.
  const known = steps.filter(({ status }) => status);
  // "(no output)" under the steps would read as a fault.
  const isSilent = steps.length > 0 && hasSucceeded(call) && call.result?.content === '';
  const describeAnswer: DescribeText = (text) => {
    if (PLAN_RECEIPT.test(text) || listedTasksIn(text)) return undefined;
    const { sentence = text, plan } = approvalIn(text) ?? {};
    return [describeNote(sentence), plan && plan !== markdown.trim() ? describeMarkdown(plan) : undefined];
  };
  return [
    markdown ? { type: 'markdown', text: markdown, streaming: call.status === 'streaming' } : undefined,
    known.length ? { type: 'steps', steps: known } : undefined,
    describeOthers(open),
    isSilent ? undefined : describeOutcome(open, describeAnswer),
  ];
}

/** Only the report: the prompt and the activity stand before the body. */
function describeDelegate({ prompt }: DelegateAction, open: OpenCall): Body {
  const { call, words } = open;
  const hasPrompt = call.status === 'streaming' || prompt !== undefined;
  // The report repeats the activity's last message, so a title says that it is the report.
  const hasTitle = call.callCount > 0 && call.status === 'done' && call.result;
  return [
    hasPrompt ? undefined : describeArguments(call.input),
    hasTitle ? describeNote(words.say('report')) : undefined,
    describeOutcome(open, (text) => describeMarkdown(reportIn(text).content)),
  ];
}

/** What the answer holds besides the listed choices is a choice that the user wrote. */
function describeQuestion(question: Question, answer = ''): Part {
  const { text, choices } = question;
  const chosen = splitAnswer(answer, question);
  const marked = choices.map((choice) => ({ ...choice, isChosen: chosen.includes(choice.label) }));
  const own = chosen.filter((each) => !choices.some(({ label }) => label === each)).join(', ');
  return { type: 'question', text, choices: own ? [...marked, { label: own, isChosen: true }] : marked };
}

function describeAsk({ questions }: AskAction, open: OpenCall): Body {
  const { call } = open;
  if (questions.length === 0 && call.status !== 'streaming') return undefined;
  const answers = hasSucceeded(call) ? answersIn(resultTextOf(call), questions) : undefined;
  return [
    listOf('questions', questions, (question, index) => describeQuestion(question, answers?.[index])),
    describeOutcome(open, (text) => (answers ? undefined : describeNote(text))),
  ];
}

function describeTask(open: OpenCall): Body {
  const { call } = open;
  const describeReport: DescribeText = (text) => {
    const report = taskReportIn(text);
    if (!report) return describeText(text);
    const { facts, stdout: output, stderr } = report;
    return [describeArguments(facts), output || stderr ? { type: 'terminal', output, stderr } : undefined];
  };
  // The row shows the id.
  const isSaid = hasSucceeded(call) && isOnlyATaskId(call.input);
  return [isSaid ? undefined : describeArguments(call.input), describeOutcome(open, describeReport)];
}

/** Nothing, when the action lacks what its own view needs. */
function describeAction(open: OpenCall): Body {
  const { action } = open.call;
  switch (action.kind) {
    case 'read':
      return describeRead(action, open);
    case 'search':
      return describeSearch(action, open);
    case 'edit':
      return describeEdit(action, open);
    case 'shell':
      return describeShell(action, open);
    case 'web':
      return describeWeb(action, open);
    case 'computer':
      return undefined;
    case 'plan':
      return describePlan(action, open);
    case 'delegate':
      return describeDelegate(action, open);
    case 'ask':
      return describeAsk(action, open);
    case 'other':
      return action.managesTask ? describeTask(open) : undefined;
  }
}

/** The body of an unknown tool, and of any call that cannot be described as its action. */
export const describePlainCall = (open: OpenCall): Body => [describeArguments(open.call.input), describeOutcome(open)];

export const describeCall = (open: OpenCall): Body => describeAction(open) ?? describePlainCall(open);

/** What a renderer that knows only its tool's usual answer would lose. Data that is the whole answer is its to draw. */
export function describeUnexpected(open: OpenCall): Body {
  const { call } = open;
  if (!hasSucceeded(call)) return describeOutcome({ ...open, output: undefined });
  const blocks = attachmentsOf(call);
  return describeBlocks(resultTextOf(call) ? blocks : blocks.filter((block) => block.type !== 'data'));
}
