/** Paints the description of a body as blocks. Nothing is clamped, and there are no colours. */
import type { Words } from '../../language/words.js';
import type { FileDiff } from '../../model/action.js';
import type { MediaBlock, SourceBlock } from '../../model/items.js';
import { mediaSource } from '../../model/media-source.js';
import {
  describeSource,
  isBodyList,
  type Body,
  type CodePart,
  type DataPart,
  type Part,
  type TerminalPart,
} from '../../queries/body.js';
import { stepTitle, stepWord } from '../../queries/call-line.js';
import { drawnText, isBranch, keysBeside, tableOf, textAt, valueAt } from '../../queries/data.js';
import { placedDiffs } from '../../queries/file-texts.js';
import { stripAnsi } from '../../text/ansi.js';
import { diffLines, withoutReturn, type Hunk } from '../../text/hunks.js';
import { dataIn, exactJson } from '../../text/json-text.js';
import { paragraph, type Block, type ListItem, type Span } from './block.js';
import { markdownBlocks } from './prose.js';

const MEDIA_KINDS = {
  image: 'mediaImage',
  audio: 'mediaAudio',
  video: 'mediaVideo',
  document: 'mediaDocument',
} as const;

/** A file's extension, which those who highlight Markdown take for the name of a language. */
const languageOf = (path: string): string | undefined => /\.(\w{1,12})$/.exec(path)?.[1];

export function outputBlocks(output = ''): Block[] {
  const text = stripAnsi(output).trimEnd();
  return text ? [{ type: 'code', text }] : [];
}

function terminalBlocks({ command, output, stderr, streaming }: TerminalPart, words: Words): Block[] {
  const errors = outputBlocks(stderr);
  const printed = [...outputBlocks(output), ...(errors.length ? [paragraph(words.say('boxStderr')), ...errors] : [])];
  return [
    ...(command ? [{ type: 'code', text: command, language: 'sh' } as const] : []),
    ...(printed.length || streaming ? printed : [paragraph(words.say('noOutput'))]),
  ];
}

function dataBlocks({ value }: DataPart, words: Words): Block[] {
  const data = (typeof value === 'string' && dataIn(value)) || value;
  const table = tableOf(data);
  if (!table || !isBranch(data)) return [{ type: 'code', text: exactJson(data), language: 'json' }];
  const { name, records, columns } = table;
  const cellOf = (holder: object, key: string): Span[] =>
    valueAt(holder, key) === undefined ? [] : [drawnText(textAt(holder, key))];
  const facts = keysBeside(data, table).map((key) => argumentItem([key, textAt(data, key)], words));
  const isNumeric = (column: string): boolean =>
    records.every((record) => typeof (valueAt(record, column) ?? 0) === 'number');
  return [
    ...(facts.length ? [{ type: 'list', items: facts } as const] : []),
    paragraph([name, words.say('countRecords', { count: records.length })].filter(Boolean).join(' · ')),
    {
      type: 'table',
      align: columns.map((column) => (isNumeric(column) ? 'right' : null)),
      rows: [
        columns.map((column) => [column]),
        ...records.map((record) => columns.map((column) => cellOf(record, column))),
      ],
    },
  ];
}

function argumentItem([key, value]: readonly [string, string | CodePart | DataPart], words: Words): ListItem {
  const name: Span = { type: 'small', spans: [`${key}:`] };
  if (typeof value === 'string') return { blocks: [paragraph(name, ' ', { type: 'code', text: value })] };
  return { blocks: [paragraph(name), ...(value.type === 'data' ? dataBlocks(value, words) : [value])] };
}

function hunkLines({ oldStart, newStart, lines }: Hunk): string[] {
  const countOf = (sign: string): number => lines.filter((line) => line[0] === sign || line[0] === ' ').length;
  return [`@@ -${oldStart},${countOf('-')} +${newStart},${countOf('+')} @@`, ...lines.map(withoutReturn)];
}

function diffLinesOf(diff: FileDiff): string[] {
  if ('hunks' in diff) return diff.hunks.flatMap(hunkLines);
  // Where in its file such a piece stands is not known, so it gets no line numbers.
  return diffLines(diff.before, diff.after).flatMap(({ sign, lines }) => lines.map((line) => sign + line));
}

const diffBlocks = (diffs: readonly FileDiff[], words: Words): Block[] =>
  diffs.flatMap((diff) => {
    const lines = diffLinesOf(diff);
    return lines.length ? { type: 'diff', lines } : paragraph(words.say('noChanges'));
  });

function sourceItem(source: SourceBlock, words: Words): ListItem {
  const { name, href, host, remark } = describeSource(source);
  const title: Span = href ? { type: 'link', href, spans: [name] } : name;
  const line = host ? paragraph(title, ' ', { type: 'small', spans: [host] }) : paragraph(title);
  return { blocks: [line, ...bodyBlocks(remark, words)] };
}

/** "Image: cart.png", or only its kind. */
function mediaName(media: MediaBlock, words: Words): string {
  const { kind, name } = mediaSource(media);
  const label = words.say(MEDIA_KINDS[kind]);
  return name ? words.say('labelled', { label, text: name }) : label;
}

const choiceItem = (checked: boolean, text: string, remark = ''): ListItem => ({
  checked,
  blocks: [remark ? paragraph(text, ' ', { type: 'small', spans: [`· ${remark}`] }) : paragraph(text)],
});

function partBlocks(part: Part, words: Words): Block[] {
  switch (part.type) {
    case 'note':
      return [paragraph(part.text)];
    case 'markdown':
      return markdownBlocks(part.text, words, { isWebPage: part.isWebPage });
    case 'code':
      return [part];
    case 'data':
      return dataBlocks(part, words);
    case 'program':
      return [{ type: 'code', text: part.text, language: part.language }];
    case 'excerpt':
      return [{ type: 'code', text: part.text, language: languageOf(part.path) }];
    case 'terminal':
      return terminalBlocks(part, words);
    case 'hits':
      return outputBlocks(part.text);
    case 'edit':
      return diffBlocks(placedDiffs(part.file), words);
    case 'file-name':
      return [paragraph(`${part.name} ${part.change ?? ''}`.trim())];
    case 'arguments':
      return [{ type: 'list', items: part.entries.map((entry) => argumentItem(entry, words)) }];
    case 'sources':
      return [{ type: 'list', start: part.start, items: part.sources.map((source) => sourceItem(source, words)) }];
    case 'media':
      return [{ type: 'media', media: part.media, name: mediaName(part.media, words) }];
    case 'steps': {
      const items = part.steps.map((step) =>
        choiceItem(step.status === 'completed', stepTitle(step, words), stepWord(step, words)),
      );
      return [{ type: 'list', items }];
    }
    case 'question': {
      const items = part.choices.map(({ isChosen, label, description }) => choiceItem(isChosen, label, description));
      return [paragraph(part.text), { type: 'list', items }];
    }
    case 'failure':
      return bodyBlocks(part.body, words);
    case 'list':
      return part.entries.flatMap((describe) => bodyBlocks(describe(), words));
  }
}

export function bodyBlocks(body: Body, words: Words): Block[] {
  if (!body) return [];
  return isBodyList(body) ? body.flatMap((inner) => bodyBlocks(inner, words)) : partBlocks(body, words);
}
