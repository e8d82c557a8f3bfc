/** Structured data as a reader sees it: a table of like records, or else a tree. */
import type { Result } from '../model/items.js';
import { withoutEscapes } from '../text/ansi.js';
import { digitsAt, drawnNumberAt } from '../text/digits.js';
import { markDirectionControls } from '../text/invisible.js';
import { dataIn, exactJson } from '../text/json-text.js';
import { isFields, type Fields } from '../text/narrow.js';
import { MAX_VALUE_DEPTH } from '../text/value-depth.js';
import { blocksOf } from './outcome.js';

const MOST_COLUMNS = 40;
/** Records are alike if they fill at least this share of their table's cells. */
const LEAST_FILL = 0.6;

export interface Table {
  /** The field that holds the records, if they come with a few facts about them. */
  readonly name?: string;
  readonly records: readonly Fields[];
  readonly columns: readonly string[];
}

/** These hold their content in no field. */
const OPAQUE = [Map, Set, Error, RegExp];

/** A date, and anything else that has its own JSON, is one value. */
export const isBranch = (value: unknown): value is object =>
  typeof value === 'object' &&
  value !== null &&
  typeof (value as Fields).toJSON !== 'function' &&
  !OPAQUE.some((type) => value instanceof type);

/** A key such as `constructor` is a column like any other. */
export const valueAt = (holder: object, key: string): unknown =>
  Object.hasOwn(holder, key) ? (holder as Fields)[key] : undefined;

const isRecordList = (value: unknown): value is readonly Fields[] =>
  Array.isArray(value) && value.length > 0 && value.findIndex((each) => !isFields(each) || !isBranch(each)) < 0;

/** The records that a value is, or that are the only thing in it apart from plain facts. */
function recordsIn(value: unknown): Omit<Table, 'columns'> | undefined {
  if (!isFields(value)) return isRecordList(value) ? { records: value } : undefined;
  const [name, other] = Object.keys(value).filter((key) => isBranch(value[key]));
  const records = name === undefined || other !== undefined ? undefined : value[name];
  return isRecordList(records) ? { name, records } : undefined;
}

export function tableOf(value: unknown): Table | undefined {
  const found = recordsIn(value);
  if (!found || found.records.length < 2) return undefined;
  const columns = new Set<string>();
  let cells = 0;
  for (const record of found.records) {
    const keys = Object.keys(record);
    for (const key of keys) columns.add(key);
    cells += keys.length;
    if (columns.size > MOST_COLUMNS) return undefined;
  }
  return cells > 0 && cells >= columns.size * found.records.length * LEAST_FILL
    ? { ...found, columns: [...columns] }
    : undefined;
}

/** The value under a key as plain text: a string as it is, a number in its own digits, the rest as JSON. */
export function textAt(holder: object, key: string): string {
  const value = valueAt(holder, key);
  if (typeof value === 'number') return digitsAt(holder, key) ?? String(value);
  if (value instanceof Date) return value.toJSON() ?? String(value);
  return typeof value === 'string' ? value : exactJson(value, 0) || typeof value;
}

export const drawnText = (text: string): string => markDirectionControls(withoutEscapes(text));

const LONGEST_NAME = 200;

/** A key as it is drawn in a tree, a heading or a caption. */
export function drawnName(key: string): string {
  const name = drawnText(key) || '""';
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME).replace(/[\ud800-\udbff]$/, '')}…` : name;
}

/** As `textAt`, for the screen. */
export function drawnAt(holder: object, key: string): string {
  return typeof valueAt(holder, key) === 'number' ? drawnNumberAt(holder, key) : drawnText(textAt(holder, key));
}

/** The keys that are drawn as a tree beside a table. */
export const keysBeside = (value: object, table: Table | undefined): string[] =>
  table && table.name === undefined ? [] : Object.keys(value).filter((key) => key !== table?.name);

/** One of the texts that are drawn of some data. */
export interface Spot {
  readonly text: string;
  /** The keys that lead to it. For a table they are the record's index and its column, and for a heading only the column. */
  readonly path: readonly string[];
  readonly is: 'key' | 'value' | 'caption' | 'heading';
  readonly isInTable: boolean;
}

function* spotsUnder(
  holder: object,
  keys: readonly string[],
  path: readonly string[],
  around: readonly object[],
  isInTable: boolean,
): Generator<Spot> {
  const hasKeys = !Array.isArray(holder) && !(isInTable && path.length === 1);
  for (const key of keys) {
    const value = valueAt(holder, key);
    const here = [...path, key];
    if (hasKeys) yield { text: drawnText(key), path: here, is: 'key', isInTable };
    if (!isBranch(value)) {
      if (value !== undefined) yield { text: drawnAt(holder, key), path: here, is: 'value', isInTable };
    } else if (!around.includes(value) && path.length < MAX_VALUE_DEPTH)
      yield* spotsUnder(value, Object.keys(value), here, [...around, value], isInTable);
  }
}

/** All the texts of some data in reading order, folded or not. `order` lists a sorted table's records. */
export function* spotsIn(value: object, table: Table | undefined, order?: readonly number[]): Generator<Spot> {
  yield* spotsUnder(value, keysBeside(value, table), [], [value], false);
  if (!table) return;
  const { name, records, columns } = table;
  if (name !== undefined) yield { text: drawnText(name), path: [], is: 'caption', isInTable: true };
  for (const column of columns) yield { text: drawnText(column), path: [column], is: 'heading', isInTable: true };
  for (const index of order ?? records.keys()) {
    const record = records[index] ?? {};
    yield* spotsUnder(record, columns, [String(index)], [record], true);
  }
}

/** The data in a result, as it is drawn. An MCP server gives it as text too, and it then counts once. */
export function dataOf(result: Result): { readonly inContent: object[]; readonly apart?: object } {
  const inContent = blocksOf(result).flatMap((block) => {
    const data = block.type === 'text' ? dataIn(block.text) : block.type === 'data' && block.value;
    return isBranch(data) ? [data] : [];
  });
  const structured = result.details?.structuredContent;
  return { inContent, apart: inContent.length === 0 && isBranch(structured) ? structured : undefined };
}

const recordCounts = new WeakMap<Result, number | undefined>();

/** How many records a result holds, if a list of them is what came back. */
export function countRecords(result: Result): number | undefined {
  if (!recordCounts.has(result)) {
    const { inContent, apart } = dataOf(result);
    const [data = apart, other] = inContent;
    const isEmpty = Array.isArray(data) && data.length === 0;
    recordCounts.set(result, other ? undefined : isEmpty ? 0 : recordsIn(data)?.records.length);
  }
  return recordCounts.get(result);
}

/** A spreadsheet takes a cell that starts with one of these for a formula, or takes the quotes off one. */
const FORMULA_START = /^[\s\p{Cc}\p{Cf}]*["=+\-@＝＋－＠]/u;

function spreadsheetText(text: string): string {
  // Not every spreadsheet honours quotes in what is pasted, so a break could start a cell of its own.
  const line = text.replace(/[\t\n\v\f\r\u0085\u2028\u2029]+/g, ' ');
  return FORMULA_START.test(line) ? `'${line}` : line;
}

/** Tab-separated cells under a row of headings. */
export function tableText(records: readonly Fields[], columns: readonly string[]): string {
  const cellOf = (record: Fields, column: string): string => {
    const value = valueAt(record, column);
    if (value === undefined || value === null) return '';
    const isNumber = Number.isFinite(value) || typeof value === 'bigint';
    return isNumber ? textAt(record, column) : spreadsheetText(textAt(record, column));
  };
  const rows = records.map((record) => columns.map((column) => cellOf(record, column)));
  return [columns.map(spreadsheetText), ...rows].map((cells) => cells.join('\t')).join('\n');
}
