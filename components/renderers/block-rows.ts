/** The row of each kind of block. Its element draws that, and so does its plain form. */
import archive from 'lucide/dist/esm/icons/archive.mjs';
import ban from 'lucide/dist/esm/icons/ban.mjs';
import bell from 'lucide/dist/esm/icons/bell.mjs';
import brain from 'lucide/dist/esm/icons/brain.mjs';
import circleStop from 'lucide/dist/esm/icons/circle-stop.mjs';
import eraser from 'lucide/dist/esm/icons/eraser.mjs';
import folderSearch from 'lucide/dist/esm/icons/folder-search.mjs';
import gauge from 'lucide/dist/esm/icons/gauge.mjs';
import info from 'lucide/dist/esm/icons/info.mjs';
import layers from 'lucide/dist/esm/icons/layers.mjs';
import unlink from 'lucide/dist/esm/icons/link-off.mjs';
import listTree from 'lucide/dist/esm/icons/list-tree.mjs';
import mail from 'lucide/dist/esm/icons/mail.mjs';
import monitor from 'lucide/dist/esm/icons/monitor.mjs';
import paperclip from 'lucide/dist/esm/icons/paperclip.mjs';
import pencil from 'lucide/dist/esm/icons/pencil.mjs';
import retry from 'lucide/dist/esm/icons/rotate-cw.mjs';
import slash from 'lucide/dist/esm/icons/square-slash.mjs';
import alert from 'lucide/dist/esm/icons/triangle-exclamation-point.mjs';
import undo from 'lucide/dist/esm/icons/undo-2.mjs';
import type { IconShape } from '../content/icon.js';
import type { Words } from '../language/words.js';
import type { DetachedActivity, NoticeTopic, Thinking } from '../model/items.js';
import { changeWord } from '../queries/call-body.js';
import { sumLines, type ChangedFile } from '../queries/changed-files.js';
import { durationText, failureFigures, figuresOf, lineFigures } from '../queries/figures.js';
import { actionsLine, computerLine, contextLine, editsLine, workLine, type WorkState } from '../queries/group-line.js';
import { noticeLine } from '../queries/notice-line.js';
import { isSuccessUnknown, statusLine, type StatusOf } from '../queries/status-line.js';
import type { Counts } from '../queries/tally.js';
import type { RowParts } from '../templates/row.js';
import { thinkingSummary } from '../text/one-line.js';
import { relativePath } from '../text/paths.js';
import { callTitle } from './call-announcement.js';
import { callRow } from './call-row.js';
import { linkTo } from './parts.js';
import type { RenderContext, RenderedCall } from './renderer.js';

/** What a block holds, and whether that is shown. */
export interface Holding extends RenderContext {
  readonly counts: Counts;
  readonly isOpen: boolean;
}

/** The call that runs in a block at present. */
const activityIn = (holding: Holding): string | undefined =>
  holding.counts.latest && callTitle(holding.counts.latest, { words: holding.words, cwd: holding.cwd });

export function wholeCallRow(call: RenderedCall & StatusOf, output: string | undefined, holding: Holding): RowParts {
  const { counts, isOpen, words, cwd, pathLinks } = holding;
  const row = callRow(call, { words, cwd, pathLinks }, output);
  const { status, word } = statusLine(call, words);
  return {
    statusWord: word,
    isStatusQuiet: isSuccessUnknown(call),
    ...row,
    figures: [
      ...failureFigures(counts.failures, isOpen, words),
      ...(row.figures ?? []),
      ...figuresOf(durationText(call.durationMs, words)),
    ],
    activity: isOpen ? undefined : activityIn(holding),
    status,
  };
}

export function workRow(state: WorkState, holding: Holding): RowParts {
  const line = workLine(holding.counts, state, holding.words);
  return { ...line, activity: line.status && activityIn(holding), statusWord: '', slim: false };
}

/** The heading of a turn's work says what is going on, as do the calls themselves. */
export const groupRow = (isInWork: boolean, holding: Holding): RowParts => ({
  icon: layers,
  ...actionsLine(holding.counts, holding.isOpen, holding.words),
  badge: holding.words.number(holding.counts.calls),
  activity: holding.isOpen && isInWork ? undefined : activityIn(holding),
});

export const contextRow = ({ counts, isOpen, words }: Holding): RowParts => ({
  icon: folderSearch,
  ...contextLine(counts, isOpen, words),
});

export function editsRow({ counts, isOpen, words, cwd, pathLinks }: Holding): RowParts {
  const { path, ...line } = editsLine(counts, isOpen, words, cwd);
  return { icon: pencil, ...line, link: pathLinks && path ? { path } : undefined };
}

export const computerRow = ({ counts, isOpen, words }: Holding): RowParts => ({
  icon: monitor,
  ...computerLine(counts, isOpen, words),
});

export const activityRow = (
  { title, rewound }: Pick<DetachedActivity, 'title' | 'rewound'>,
  holding: Holding,
): RowParts => ({
  icon: rewound ? undo : listTree,
  label: holding.words.say(rewound ? 'rewound' : 'activity'),
  summary: title,
  activity: holding.isOpen ? undefined : activityIn(holding),
  figures: failureFigures(holding.counts.failures, holding.isOpen, holding.words),
});

export const thinkingRow = (
  { text, streaming, withheld, durationMs }: Pick<Thinking, 'text' | 'streaming' | 'withheld' | 'durationMs'>,
  words: Words,
): RowParts => ({
  icon: brain,
  label: words.say(streaming ? 'thinking' : 'thought'),
  summary: withheld && !/\S/.test(text) ? words.say('thinkingWithheld') : thinkingSummary(text),
  figures: figuresOf(durationText(durationMs, words)),
});

const NOTICE_ICONS: Record<NoticeTopic, IconShape> = {
  error: alert,
  retry,
  interrupt: circleStop,
  compaction: archive,
  command: slash,
  task: bell,
  context: paperclip,
  info,
  'agent-message': mail,
  limit: gauge,
  refusal: ban,
  reset: eraser,
};

export const asTopic = (value: unknown): NoticeTopic | undefined =>
  typeof value === 'string' && Object.hasOwn(NOTICE_ICONS, value) ? (value as NoticeTopic) : undefined;

export const noticeRow = (topic: NoticeTopic, text: string, sender: string | undefined, words: Words): RowParts => ({
  icon: NOTICE_ICONS[topic],
  ...noticeLine(topic, text, sender, words),
  slim: false,
});

export const loneResultRow = (callId: string, isError: boolean, words: Words): RowParts => ({
  icon: unlink,
  label: words.say('unmatchedResult'),
  summary: callId,
  summaryKind: 'code',
  status: isError ? 'error' : 'done',
});

export const changesRow = (files: readonly ChangedFile[], words: Words): RowParts => ({
  label: words.say('modifiedFiles', { count: files.length }),
  figures: lineFigures(sumLines(files), words),
  slim: false,
});

export const fileRow = (file: ChangedFile, { words, cwd, pathLinks }: RenderContext): RowParts => ({
  label: '',
  summary: relativePath(file.path, cwd),
  summaryKind: 'path',
  link: pathLinks ? linkTo(file) : undefined,
  figures: [...figuresOf(changeWord(file, { words, cwd })), ...lineFigures(file, words)],
  slim: false,
});
