/** The plain form of each kind of row. */
import { sketch, type ElementSketch, type Sketch } from '../content/sketch.js';
import { filesKeyOf, promptKeyOf } from '../context/plain-choices.js';
import { renderedResult } from '../elements/tool-call/call-state.js';
import type { Call, DataItem, Message, Notice, Thinking, TurnEnd, UnmatchedResult } from '../model/items.js';
import { promptLineOf, promptStartOf } from '../queries/call-line.js';
import { countListed, type ChangedFile } from '../queries/changed-files.js';
import { screenshotsOf } from '../queries/computer-use.js';
import { causeLineOf } from '../queries/error-line.js';
import { turnFigures } from '../queries/figures.js';
import { fitsItsRow, isMarkdownTopic, noticeText } from '../queries/notice-line.js';
import { isHidden, isOpen } from '../queries/openness.js';
import { isLive } from '../queries/outcome.js';
import { foldableOf, isEmpty, isFlat, upFrom, type Row } from '../queries/row.js';
import { NO_COUNTS } from '../queries/tally.js';
import * as rows from '../renderers/block-rows.js';
import { opensByDefault, waitsForUser } from '../renderers/call-row.js';
import { rendererFor } from '../renderers/registry.js';
import { rowSketch, type RowParts } from '../templates/row.js';
import { withoutEscapes } from '../text/ansi.js';
import { markDirectionControls } from '../text/invisible.js';
import { div, foldSketches, headSketch, restSketches, styledAs, worded, type PlainSetting } from './form.js';
import { plainProse } from './prose.js';

/** Draws the rows that a row holds. Without it, they stand after the first part of its plain form. */
type Inside = (() => readonly Sketch[]) | undefined;

function holdingOf(row: Row, { view, words, reader }: PlainSetting, byDefault?: boolean): rows.Holding {
  const open = isOpen(foldableOf(row), view.fold, reader?.choiceOf(row.key) ?? byDefault);
  return { counts: row.tally?.counts ?? NO_COUNTS, isOpen: open, words, cwd: view.cwd, pathLinks: view.pathLinks };
}

function messageSketch(item: Message | DataItem, row: Row, setting: PlainSetting): ElementSketch {
  const { words, timeSketch } = setting;
  const said = item.kind === 'message' ? item : undefined;
  const { from = 'assistant', text = '' } = said ?? {};
  const attachments = item.kind === 'data' ? [{ type: 'data', value: item.value } as const] : (item.attachments ?? []);
  const isNarration = from === 'assistant' && (row.parent?.type === 'work' || row.parent?.type === 'computer');
  const isCopiedBelow = setting.copiesTurns && row.parent?.type !== 'activity';
  const copies = text !== '' && from === 'assistant' && !isNarration && !isCopiedBelow && !said?.streaming;
  const clock = item.startedAt && timeSketch ? timeSketch(item.startedAt) : '';
  const sources = attachments.filter((block) => block.type === 'source');
  const body = [
    item.kind === 'data' && item.label ? worded('p', 'data-label', markDirectionControls(item.label)) : '',
    text && plainProse(text, setting, { plain: from === 'user', sources }),
    ...((attachments.length > 0 && setting.payloads()?.plainAttachments(attachments, from, setting)) || []),
  ];
  const message = div(
    `message ${from}${isNarration ? ' narration' : ''}`,
    from === 'user' ? sketch('span', [words.say('fromUser')], 'spoken') : '',
    div('line', sketch('div', setting.hasOwnBody?.(item) ? [] : body, 'text'), isNarration ? clock : ''),
    row.state?.isStopped && !said?.streaming ? rowSketch(rows.noticeRow('interrupt', '', '', words), words) : '',
    div(copies ? 'foot copies' : 'foot', isNarration ? '' : clock),
  );
  return styledAs('transcript-message', [message]);
}

function noticeSketch(
  { topic, text, wording, sender, startedAt: time }: Notice,
  row: Row,
  setting: PlainSetting,
): ElementSketch {
  const { words } = setting;
  const said = noticeText(topic, text, wording, words);
  const plain = withoutEscapes(said);
  const parts = rows.noticeRow(topic, plain, sender, words);
  const content = (): Sketch[] => [
    div(
      'body',
      isMarkdownTopic(topic)
        ? plainProse(said, setting)
        : (setting.payloads()?.plainTerminal({ output: said }, setting) ?? ''),
    ),
  ];
  const drawn = fitsItsRow(plain)
    ? [headSketch(rowSketch(parts, words), time, setting)]
    : foldSketches({ key: row.key, isOpen: holdingOf(row, setting).isOpen, row: parts, time, content }, setting);
  return styledAs('transcript-message', [div(`notice ${topic}`, ...drawn)]);
}

function thinkingSketch(item: Thinking, row: Row, setting: PlainSetting): ElementSketch {
  const { words, view } = setting;
  const { text, startedAt: time } = item;
  const parts = rows.thinkingRow(item, words);
  if (!/\S/.test(text))
    return styledAs('thinking-row', [
      headSketch(rowSketch({ ...parts, slim: view.fold === 'line' }, words), time, setting),
    ]);
  const open = holdingOf(row, setting).isOpen;
  const content = (): Sketch[] => [div('body', plainProse(text, setting))];
  const fold = { key: row.key, isOpen: open, row: { ...parts, isSummaryBeneath: open }, time, content };
  return styledAs('thinking-row', foldSketches(fold, setting));
}

function promptSketch(prompt: string, callId: string, setting: PlainSetting): Sketch {
  const start = promptStartOf(prompt);
  const shown = sketch('span', [markDirectionControls(start)], 'start closed');
  if (start === prompt) return worded('div', 'prompt', shown);
  const more = sketch('span', [setting.words.say('promptMore')], 'quiet');
  const content = (): Sketch[] => [styledAs('tool-markdown', [plainProse(prompt, setting)])];
  return worded(
    'div',
    'prompt',
    ...restSketches({ key: promptKeyOf(callId), summary: [shown, ' ', more], content }, setting),
  );
}

function previewSketch(call: Call, setting: PlainSetting): Sketch {
  const cause = causeLineOf(call);
  if (cause) return worded('div', 'error-line', markDirectionControls(cause));
  const tail =
    isLive(call) && call.output && setting.payloads()?.plainTerminal({ output: call.output, streaming: true }, setting);
  return tail ? div('tail', tail) : '';
}

function callSketches(item: Call, row: Row, inside: Inside, setting: PlainSetting): ElementSketch[] {
  const { view } = setting;
  const { counts = NO_COUNTS } = row.tally ?? {};
  const result = item.result && renderedResult(item.result);
  const rendered = { ...item, action: row.action ?? item.action, result, callCount: counts.calls };
  const call = { ...rendered, waitsForUser: waitsForUser(rendered) };
  const holding = holdingOf(row, setting, (view.fold === 'header' && opensByDefault(call)) || undefined);
  const prompt = call.action.kind === 'delegate' ? call.action.prompt : undefined;
  const isAgent = prompt !== undefined || call.callCount > 0;
  const under = (...children: Sketch[]): Sketch => div(isAgent ? 'under rule' : 'under', ...children);
  const asked = view.hidden.includes('subagent-prompt') ? undefined : prompt;
  const isAsking = Boolean(row.report?.pending);
  const hasOwnBody = (): boolean =>
    Boolean(setting.reader && rendererFor(call)?.renderDetail) || Boolean(setting.hasOwnBody?.(item));
  const body = (): Sketch => (!isAsking && !hasOwnBody() && setting.payloads()?.plainCallBody(call, setting)) || '';
  const isBodyApart = !inside && row.children !== undefined;
  const glimpse = view.fold === 'line' ? '' : previewSketch(call, setting);
  const fold = {
    key: row.key,
    isOpen: holding.isOpen || counts.pending > 0,
    row: {
      ...rows.wholeCallRow(call, call.output, holding),
      isSummaryBeneath: isAsking && call.action.kind !== 'edit',
    },
    time: call.startedAt,
    preview: [
      ...(asked ? [div('prompt-line', worded('span', '', markDirectionControls(promptLineOf(call.action))))] : []),
      ...(glimpse ? [under(glimpse)] : []),
    ],
    content: () => [
      under(asked ? promptSketch(asked, call.id, setting) : '', ...(inside?.() ?? []), isBodyApart ? '' : body()),
    ],
  };
  const approval = call.approval && setting.payloads()?.plainApproval(call, call.approval, setting);
  const own = styledAs('tool-call', [...foldSketches(fold, setting), approval ? under(approval) : '']);
  return isBodyApart ? [own, styledAs('tool-call', [under(body())])] : [own];
}

function resultSketch({ callId, result }: UnmatchedResult, setting: PlainSetting): ElementSketch {
  const { words } = setting;
  const body = div('body', setting.payloads()?.plainLoneResult(result, setting) ?? '');
  return styledAs('tool-result', [rowSketch(rows.loneResultRow(callId, result.error, words), words), body]);
}

function summarySketch(item: TurnEnd, row: Row, { view, words }: PlainSetting): ElementSketch {
  const figures =
    view.fold === 'line' ? [] : turnFigures(row.timedWork ? { ...item, durationMs: undefined } : item, words);
  const drawn = figures.flatMap(({ text }, index) => [index ? ' · ' : '', sketch('bdi', [text])]);
  return styledAs('turn-summary', figures.length ? [sketch('div', drawn)] : []);
}

function changesSketch(row: Row, setting: PlainSetting): ElementSketch {
  const { view, words, reader } = setting;
  const files = row.turn?.files ?? [];
  const isFull = view.fold === 'full';
  const fileSketch = (file: ChangedFile): Sketch => {
    const key = `${row.key}:${file.path}`;
    const parts = rows.fileRow(file, { ...view, words });
    if (file.diffs.length === 0) return sketch('li', [rowSketch(parts, words)]);
    const content = (): Sketch[] => [div('body', ...(setting.payloads()?.plainDiffs(file.diffs, setting) ?? []))];
    return sketch('li', foldSketches({ key, isOpen: reader?.choiceOf(key) ?? isFull, row: parts, content }, setting));
  };
  const listOf = (some: readonly ChangedFile[]): Sketch[] => [sketch('ul', some.map(fileSketch))];
  const listed = isFull ? files.length : countListed(files);
  const summary = [sketch('span', [words.say('moreFiles', { count: files.length - listed })], 'more closed')];
  const rest = { key: filesKeyOf(row.key), summary, content: () => listOf(files.slice(listed)) };
  const content = (): Sketch[] => [
    div('files', ...listOf(files.slice(0, listed)), ...(listed < files.length ? restSketches(rest, setting) : [])),
  ];
  const fold = { key: row.key, isOpen: holdingOf(row, setting).isOpen, row: rows.changesRow(files, words), content };
  return styledAs('diff-summary', [div('card', ...foldSketches(fold, setting))]);
}

function containerSketch(row: Row, inside: Inside, setting: PlainSetting): ElementSketch {
  const holding = holdingOf(row, setting);
  const around = (tag: string, parts: RowParts, className: string, strip: Sketch = ''): ElementSketch => {
    const content = (): Sketch[] => [strip, div(className, ...(inside?.() ?? []))];
    const preview = strip && setting.view.fold !== 'line' ? [strip] : [];
    return styledAs(tag, foldSketches({ key: row.key, isOpen: holding.isOpen, row: parts, preview, content }, setting));
  };
  const { type, item } = row;
  if (type === 'work') return around('turn-work', rows.workRow(row.state ?? {}, holding), '');
  if (type === 'context') return around('context-group', rows.contextRow(holding), 'rule');
  if (type === 'edits') return around('edit-group', rows.editsRow(holding), 'rule');
  if (type === 'computer') {
    const screenshots = screenshotsOf(holding.counts.steps ?? []);
    const strip = screenshots.length > 0 ? setting.payloads()?.plainStrip(screenshots, setting) : undefined;
    return around('computer-group', rows.computerRow(holding), 'rule', strip);
  }
  if (type === 'activity')
    return around(
      'subagent-activity',
      rows.activityRow(item?.kind === 'activity' ? item : {}, holding),
      item ? 'rule' : '',
    );
  if (isFlat(row)) return styledAs('tool-group', inside?.() ?? []);
  const isInWork = upFrom(row).some((each) => each.type === 'work');
  return around('tool-group', rows.groupRow(isInWork, holding), '');
}

/** The plain form of a row. A call with a subagent has a second part, if the rows inside it are to stand between the two. */
export function plainRow(row: Row, inside: Inside, setting: PlainSetting): ElementSketch[] {
  const { item } = row;
  if (isEmpty(row) || isHidden(foldableOf(row), setting.view.hidden) || row.type === 'header') return [];
  if (item?.kind === 'message' || item?.kind === 'data') return [messageSketch(item, row, setting)];
  if (item?.kind === 'call') return callSketches(item, row, inside, setting);
  if (item?.kind === 'notice') return [noticeSketch(item, row, setting)];
  if (item?.kind === 'thinking') return [thinkingSketch(item, row, setting)];
  if (item?.kind === 'result') return [resultSketch(item, setting)];
  if (item?.kind === 'turn-end') return [summarySketch(item, row, setting)];
  if (row.type === 'changes') return [changesSketch(row, setting)];
  // Its buttons need script, so it only keeps their room.
  if (row.type === 'footer') return [styledAs('turn-actions', [div('footer', ...(inside?.() ?? []))])];
  return [containerSketch(row, inside, setting)];
}
