/** The blocks that stand for each of the feed's rows. */
import type { Words } from '../../language/words.js';
import type { Approval, Call, Item, Message, Notice, Status } from '../../model/items.js';
import { optionLabel, verdictLine } from '../../queries/approval-line.js';
import { describeBlocks, describeNote } from '../../queries/body.js';
import { changeWord, describeCall, describeLoneResult } from '../../queries/call-body.js';
import { callLine, promptLineOf } from '../../queries/call-line.js';
import { sumLines, type ChangedFile } from '../../queries/changed-files.js';
import {
  durationText,
  failureFigures,
  figuresOf,
  lineFigures,
  turnFigures,
  type Figure,
} from '../../queries/figures.js';
import { computerLine, contextLine, editsLine, workLine, type GroupLine } from '../../queries/group-line.js';
import { fitsItsRow, isMarkdownTopic, noticeLine, noticeText } from '../../queries/notice-line.js';
import { isEmpty, type Row } from '../../queries/row.js';
import { NO_COUNTS, type Counts } from '../../queries/tally.js';
import { withoutEscapes } from '../../text/ansi.js';
import { reveal } from '../../text/invisible.js';
import { relativePath } from '../../text/paths.js';
import { shownText } from '../../text/json-text.js';
import { oneLine, thinkingSummary } from '../../text/one-line.js';
import { lineSpans } from '../write-markdown.js';
import { paragraph, type Block, type Line, type Section } from './block.js';
import { bodyBlocks, outputBlocks } from './body.js';
import { markdownBlocks, typedBlocks } from './prose.js';
import { isSuccessUnknown, statusLine, statusWord } from '../../queries/status-line.js';

export interface Setting {
  readonly cwd: string | undefined;
  readonly words: Words;
}

const statusOf = (name: Status, words: Words): Line['status'] => ({ name, word: statusWord(name, words) });

const countsOf = (row: Row): Counts => row.tally?.counts ?? NO_COUNTS;

const failuresIn = (row: Row, words: Words): Figure[] => failureFigures(countsOf(row).failures, false, words);

const attachmentBlocks = ({ attachments = [] }: Message, words: Words): Block[] =>
  bodyBlocks(describeBlocks(attachments), words);

const stopBlocks = ({ state }: Row, words: Words): Block[] =>
  state?.isStopped ? bodyBlocks(describeNote(words.say('noticeInterrupt')), words) : [];

function messageBlocks(message: Message, { words, cwd }: Setting): Block[] {
  const { from, text, startedAt: time, attachments = [] } = message;
  const sources = attachments.filter((block) => block.type === 'source');
  const said = from === 'user' ? typedBlocks(text) : markdownBlocks(text, words, { cwd }, sources);
  return [
    {
      type: 'speech',
      from,
      title: words.say('exportPrompt'),
      time,
      blocks: [...said, ...attachmentBlocks(message, words)],
    },
  ];
}

type Parts = Omit<Section, 'type' | 'open'>;

function noticeParts({ topic, sender, text, wording }: Notice, { words, cwd }: Setting): Parts {
  const said = noticeText(topic, text, wording, words);
  const plain = withoutEscapes(said).trim();
  const { label, summary } = noticeLine(topic, plain, sender, words);
  const line = { label, summary: oneLine(summary) };
  if (fitsItsRow(plain)) return { line, blocks: [] };
  return { line, blocks: isMarkdownTopic(topic) ? markdownBlocks(said, words, { cwd }) : outputBlocks(said) };
}

const shown = (text = ''): string => reveal(withoutEscapes(text));

/** What a request said, and how it was answered. */
function approvalBlocks(approval: Approval, isQuestion: boolean, words: Words): Block[] {
  const { decision = '', description, warning, blockedPath, rule, wording, options, optionId } = approval;
  const chosen = options?.find(({ id }) => id === optionId);
  const grant = rule ? words.translate(rule, wording) : chosen && optionLabel(chosen, words);
  const { label, remark, answered } = verdictLine({ ...approval, decision, grant }, isQuestion, words);
  const path = blockedPath && `${words.say('approvalBlockedPath')} ${blockedPath}`;
  return [
    ...bodyBlocks(
      [isQuestion && approval.form ? '' : description, warning, path].map((text) => describeNote(shown(text))),
      words,
    ),
    paragraph({ type: 'strong', spans: [label] }, ' ', shown(remark)),
    ...answered.map(([question, answer]) =>
      paragraph({ type: 'small', spans: [shown(question)] }, ' ', shown(shownText(answer))),
    ),
  ];
}

function callParts(call: Call, row: Row, inside: readonly Block[], { cwd, words }: Setting): Parts {
  const { status, word } = statusLine(call, words);
  const { durationMs, items, output } = call;
  const described = {
    ...call,
    action: row.action ?? call.action,
    callCount: items.filter(({ kind }) => kind === 'call').length,
  };
  const line = callLine(described, words, cwd);
  const body = bodyBlocks(describeCall({ call: described, output, words, cwd }), words);
  const duration = figuresOf(durationText(durationMs, words));
  const prompt = call.action.kind === 'delegate' ? call.action.prompt : undefined;
  const asked: Block[] = prompt ? [{ type: 'quote', blocks: typedBlocks(prompt) }] : [];
  const approval = call.approval ? approvalBlocks(call.approval, call.action.kind === 'ask', words) : [];
  return {
    role: prompt !== undefined || call.items.length ? 'nested' : undefined,
    line: {
      ...line,
      figures: [...failuresIn(row, words), ...(line.figures ?? []), ...duration],
      status: { name: isSuccessUnknown(call) ? 'unknown' : status, word },
    },
    prompt: promptLineOf(call.action),
    blocks: [...asked, ...inside, ...body, ...approval],
  };
}

export const fileLine = (file: ChangedFile, { cwd, words }: Setting): Line => ({
  label: '',
  summary: relativePath(file.path, cwd),
  summaryKind: 'path',
  figures: [...figuresOf(changeWord(file, { cwd, words })), ...lineFigures(file, words)],
});

export const changesLine = (files: readonly ChangedFile[], words: Words): Line => ({
  label: words.say('modifiedFiles', { count: files.length }),
  figures: lineFigures(sumLines(files), words),
});

/** An export has no live status, and the figures say the rest. */
const groupLine = ({ label, summary, summaryKind, figures }: GroupLine): Line => ({
  label,
  summary,
  summaryKind,
  figures,
});

function activityLine(row: Row, item: Item | undefined, words: Words): Line {
  const { rewound, title } = item?.kind === 'activity' ? item : {};
  return { label: words.say(rewound ? 'rewound' : 'activity'), summary: title, figures: failuresIn(row, words) };
}

/** The blocks of one row. `inside` are those of the rows that it holds. */
function rowBlocks(row: Row, inside: readonly Block[], setting: Setting): readonly Block[] {
  const { item, type } = row;
  const { words } = setting;
  const section = (parts: Parts): Block[] => [{ type: 'section', open: false, ...parts }];
  switch (item?.kind) {
    case 'message':
      return [...messageBlocks(item, setting), ...stopBlocks(row, words)];
    case 'call':
      return section(callParts(item, row, inside, setting));
    case 'notice':
      return section(noticeParts(item, setting));
    case 'thinking': {
      const { text, withheld, durationMs } = item;
      const summary = withheld && !text.trim() ? words.say('thinkingWithheld') : thinkingSummary(text);
      const figures = figuresOf(durationText(durationMs, words));
      return section({
        line: { label: words.say('thought'), summary, figures },
        blocks: markdownBlocks(text, words, { cwd: setting.cwd }),
      });
    }
    case 'data': {
      const blocks = bodyBlocks(
        [describeNote(item.label), describeBlocks([{ type: 'data', value: item.value }])],
        words,
      );
      return [{ type: 'speech', from: 'assistant', blocks }];
    }
    case 'result': {
      const { callId: summary, result } = item;
      const status = statusOf(result.error ? 'error' : 'done', words);
      const line: Line = { label: words.say('unmatchedResult'), summary, summaryKind: 'code', status };
      return section({ line, blocks: bodyBlocks(describeLoneResult(result, words), words) });
    }
    case 'turn-end': {
      const figures = turnFigures(row.timedWork ? { ...item, durationMs: undefined } : item, words);
      return bodyBlocks(describeNote(figures.map(({ text }) => text).join(' · ')), words);
    }
  }
  const counts = countsOf(row);
  const around = (line: GroupLine): Block[] => section({ role: 'nested', line: groupLine(line), blocks: inside });
  if (type === 'work') return [paragraph(...lineSpans(groupLine(workLine(counts, row.state ?? {}, words)))), ...inside];
  if (type === 'context') return around(contextLine(counts, false, words));
  if (type === 'computer') return around(computerLine(counts, false, words));
  if (type === 'edits') return around(editsLine(counts, false, words, setting.cwd));
  if (type === 'activity')
    return section({ role: item && 'nested', line: activityLine(row, item, words), blocks: inside });
  // A group gets no heading, and the changed files are listed once, for the whole run.
  return inside;
}

export const blocksOfRows = (rows: readonly Row[] = [], setting: Setting): Block[] =>
  rows.filter((row) => !isEmpty(row)).flatMap((row) => rowBlocks(row, blocksOfRows(row.children, setting), setting));
