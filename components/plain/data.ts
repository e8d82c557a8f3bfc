/** The plain form of structured data: a table of like records, or else a tree. */
import chevron from 'lucide/dist/esm/icons/chevron-right.mjs';
import { iconSketch, sketch, type Sketch } from '../content/sketch.js';
import { branchKeyOf } from '../context/plain-choices.js';
import {
  childrenOf,
  kindOf,
  LONGEST,
  pathOf,
  previewOf,
  SHORT_CELL,
  treeOf,
  valueText,
  WHOLE_UP_TO,
  type DataNode,
} from '../queries/data-tree.js';
import { drawnAt, drawnName, isBranch, keysBeside, tableOf, valueAt, type Table } from '../queries/data.js';
import { MAX_LINES } from '../renderers/parts.js';
import { markDirectionControls } from '../text/invisible.js';
import { dataIn, exactJson } from '../text/json-text.js';
import { COPY_CORNER, plainCode } from './boxes.js';
import { div, restSketches, styledAs, type PlainSetting } from './form.js';

const DEEPEST_INDENT = 16;

const jsonText = (value: unknown): string => markDirectionControls(exactJson(value));

const scrolling = (...children: Sketch[]): Sketch => ({
  tag: 'div',
  attributes: { class: 'box', tabindex: '0' },
  children,
});

/** What is closed opens onto its JSON or its whole text, which takes far less markup than its lines would. */
function nodeSketches(node: DataNode, setting: PlainSetting): readonly Sketch[] {
  const { holder, key, branch, isOpen, level } = node;
  const indent = (depth: number): string => `entry level-${Math.min(depth, DEEPEST_INDENT)}`;
  const text = valueText(node);
  const isCut = text.length > LONGEST.wrapped;
  const start = isCut ? `${text.slice(0, LONGEST.wrapped).replace(/[\ud800-\udbff]$/, '')}…` : text;
  const preview = branch && (!isOpen || Array.isArray(branch)) ? previewOf(branch, setting.words) : '';
  const line = [
    branch || isCut ? iconSketch(chevron) : '',
    sketch('bdi', [drawnName(key)], Array.isArray(holder) ? 'index' : 'key'),
    ' ',
    branch ? sketch('span', [preview], 'preview') : sketch('bdi', [start], `value ${kindOf(valueAt(holder, key))}`),
  ];
  const className = indent(level - 1);
  if (isOpen)
    return [
      div(`${className} unfolded`, ...line),
      ...childrenOf(node).flatMap((child) => nodeSketches(child, setting)),
    ];
  if (!branch && !isCut) return [div(className, ...line)];
  const content = (): Sketch[] => [div(indent(level), branch ? jsonText(branch) : text)];
  const { callId } = setting;
  return restSketches({ key: callId && branchKeyOf(callId, pathOf(node)), className, summary: line, content }, setting);
}

function tableSketches({ name, records, columns }: Table, { words, reader }: PlainSetting): Sketch[] {
  const numeric = columns.filter((column) =>
    records.every((record) => kindOf(valueAt(record, column) ?? 0) === 'number'),
  );
  const classOf = (column: string, ...others: (string | false)[]): string =>
    [numeric.includes(column) && 'numeric', ...others].filter(Boolean).join(' ');
  const cellOf = (record: object, column: string): Sketch => {
    const value = valueAt(record, column);
    const text = value === undefined ? '' : drawnAt(record, column);
    const className = classOf(
      column,
      text.length > SHORT_CELL && 'long',
      (value === null || isBranch(value)) && 'quiet',
    );
    return sketch('td', [sketch('bdi', [text])], className);
  };
  const headings = columns.map((column) =>
    sketch('th', [sketch('bdi', [drawnName(column)])], classOf(column, 'heading')),
  );
  const lines = (reader ? records.slice(0, WHOLE_UP_TO) : records).map((record) => ({
    tag: 'tr',
    attributes: { 'data-line': '' },
    children: columns.map((column) => cellOf(record, column)),
  }));
  const count = sketch('bdi', [words.say('countRecords', { count: records.length })]);
  return [
    scrolling(sketch('table', [sketch('thead', [sketch('tr', headings)]), sketch('tbody', lines)])),
    div(
      'foot',
      div('copies', ...(name === undefined ? [] : [sketch('bdi', [drawnName(name)]), '\u00a0·\u00a0']), count),
    ),
  ];
}

export function plainData(value: unknown, setting: PlainSetting): Sketch {
  const data = typeof value === 'string' ? dataIn(value) : value;
  if (!isBranch(data) || Object.keys(data).length === 0)
    return value === undefined
      ? ''
      : plainCode({ content: drawnAt([value], '0'), wrap: true, maxLines: MAX_LINES }, setting);
  const table = tableOf(data);
  const keys = keysBeside(data, table);
  const lines =
    keys.length > WHOLE_UP_TO && !table
      ? [div('entry level-0', setting.reader ? '' : jsonText(data))]
      : treeOf(data, keys).flatMap((node) => nodeSketches(node, setting));
  const tree = keys.length ? div('text-box', scrolling(sketch('div', lines, 'tree')), table ? '' : COPY_CORNER) : '';
  return styledAs('tool-json', [div('payload', tree, ...(table ? tableSketches(table, setting) : []))]);
}
