/** Structured data as lines that fold. */
import type { Words } from '../language/words.js';
import { drawnAt, drawnName, isBranch, valueAt } from './data.js';

/** A level starts open while the tree stays within so many lines. */
const OPEN_LINES = 24;
const PREVIEW_KEYS = 4;
const PREVIEW_LENGTH = 60;

export interface DataNode {
  readonly holder: object;
  readonly key: string;
  readonly parent?: DataNode;
  readonly level: number;
  /** Counted from 1. */
  readonly position: number;
  readonly siblings: number;
  /** What it opens onto. A value that is empty, or holds itself, has none. */
  readonly branch?: object;
  isOpen?: boolean;
  children?: DataNode[];
}

export const pathOf = (node: DataNode | undefined): string[] => (node ? [...pathOf(node.parent), node.key] : []);

const holdsAround = (node: DataNode | undefined, value: object): boolean =>
  node !== undefined && (node.holder === value || holdsAround(node.parent, value));

const sizeOf = (value: object): number => (Array.isArray(value) ? value : Object.keys(value)).length;

function nodesOf(holder: object, keys: readonly string[], parent?: DataNode): DataNode[] {
  return keys.map((key, index) => {
    const value = valueAt(holder, key);
    const opens = isBranch(value) && value !== holder && !holdsAround(parent, value) && sizeOf(value) > 0;
    const level = (parent?.level ?? 0) + 1;
    return {
      holder,
      key,
      parent,
      level,
      position: index + 1,
      siblings: keys.length,
      branch: opens ? value : undefined,
    };
  });
}

export const childrenOf = (node: DataNode): DataNode[] =>
  (node.children ??= node.branch ? nodesOf(node.branch, Object.keys(node.branch), node) : []);

/** What a closed branch holds, in short. */
export function previewOf(branch: object, words: Words): string {
  if (Array.isArray(branch)) return words.say('countItems', { count: branch.length });
  const keys = Object.keys(branch);
  const plain = keys.slice(0, PREVIEW_KEYS).filter((key) => !isBranch(valueAt(branch, key)));
  const text = plain.map((key) => `${drawnName(key)}: ${drawnAt(branch, key).slice(0, PREVIEW_LENGTH)}`).join(', ');
  if (!text) return words.say('countFields', { count: keys.length });
  const isWhole = plain.length === keys.length && text.length <= PREVIEW_LENGTH;
  return text.slice(0, PREVIEW_LENGTH).replace(/\s+/g, ' ') + (isWhole ? '' : '…');
}

/** A class for the colour of a value. */
export const kindOf = (value: unknown): string =>
  typeof value === 'string' ? 'string' : typeof value === 'number' || typeof value === 'bigint' ? 'number' : 'literal';

/** The lines under these keys of a value, with the levels open that start so. */
export function treeOf(value: object, keys: readonly string[]): DataNode[] {
  const roots = nodesOf(value, keys);
  let lines = keys.length;
  for (let level = roots; level.length > 0 && lines <= OPEN_LINES;) {
    const opening = level.filter(({ branch }) => branch && lines + sizeOf(branch) <= OPEN_LINES);
    for (const node of opening) lines += childrenOf(node).length;
    if (lines > OPEN_LINES) break;
    for (const node of opening) node.isOpen = true;
    level = opening.flatMap(childrenOf);
  }
  return roots;
}

/** What a line says after its key. A branch says nothing, and a value that holds itself has a sign. */
export function valueText({ holder, key, branch }: DataNode): string {
  const value = valueAt(holder, key);
  if (!isBranch(value)) return drawnAt(holder, key);
  if (branch) return '';
  return sizeOf(value) ? '↻' : Array.isArray(value) ? '[]' : '{}';
}

/** Up to so many lines are all drawn, and may wrap. More are of one height, and only those in view are drawn. */
export const WHOLE_UP_TO = 100;
/** What is drawn of a text, in characters: where it may wrap, and where it has one line. */
export const LONGEST = { wrapped: 300, line: 80 };
/** A text longer than this wraps in its cell. */
export const SHORT_CELL = 28;
