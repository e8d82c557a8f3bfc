/** What the start and the end of a log tell of its session, so that a list need not read the rest. */
import { knownFormats } from '../formats/registry.js';
import type { Item } from '../model/items.js';
import { parseJson } from '../text/narrow.js';
import { Transcript } from '../transcript/transcript.js';
import { logsOf, recordsIn, type Log } from './log-files.js';
import { escapeRegExp } from './matches.js';

export interface LogEnds {
  readonly head: string;
  /** Whole lines that follow the head, up to the end of the file. The last may be half written. */
  readonly tail: string;
}

export interface Gist {
  /** The name of its format. Nothing, if it shows no item. */
  readonly agent: string | undefined;
  readonly title: string | undefined;
  /** The title is from the log's end. One from its start may have been replaced since. */
  readonly isTitleAtEnd: boolean;
  readonly prompt: string | undefined;
  readonly cwd: string | undefined;
}

const promptIn = (items: readonly Item[]): string | undefined =>
  items.flatMap((item) => (item.kind === 'message' && item.from === 'user' && item.text.trim() ? item.text : []))[0];

function formatOf(head: string): string | undefined {
  for (const record of recordsIn(head)) {
    const format = knownFormats().find(({ marks }) => marks?.(record));
    if (format) return format.name;
  }
  return undefined;
}

function pushLinesWith(marks: readonly string[], trial: Transcript, text: string): void {
  if (marks.length === 0) return;
  const toLineEnd = new RegExp(`(?:${marks.map(escapeRegExp).join('|')})[^\\n]*`, 'g');
  for (const { 0: rest, index } of text.matchAll(toLineEnd)) {
    const record = parseJson(text.slice(text.lastIndexOf('\n', index) + 1, index + rest.length));
    if (record) trial.push(record);
  }
}

export async function gistOf(log: Log, { head, tail }: LogEnds): Promise<Gist> {
  const trial = new Transcript();
  // A stream may be in any framing, which only `read` knows.
  if (!log.identity) await trial.read(head);
  else
    for (const record of recordsIn(head)) {
      trial.push(record);
      if (promptIn(trial.items.slice(-3))) break;
    }
  const prompt = promptIn(trial.items);
  const isEmpty = trial.items.every(({ kind }) => kind === 'turn-end');
  const marks = logsOf(log)?.titleMarks?.(`${head}\n${tail}`) ?? [];
  pushLinesWith(marks, trial, head);
  const { title: firstTitle } = trial.about;
  pushLinesWith(marks, trial, tail);
  const { title } = trial.about;
  const isTitleAtEnd = title !== firstTitle;
  const agent = isEmpty ? undefined : (log.identity?.format ?? formatOf(head) ?? trial.about.agent);
  // Copies, since a slice would keep the whole head in memory.
  return structuredClone({ agent, title, isTitleAtEnd, prompt: prompt?.slice(0, 5000), cwd: trial.cwd });
}

/** Whether the log ends in the middle of a turn. */
export function endsMidTurn({ head, tail }: LogEnds, hasGap: boolean): boolean {
  const trial = new Transcript();
  for (const record of recordsIn(hasGap ? head.slice(0, head.lastIndexOf('\n') + 1) : head)) {
    trial.push(record);
    // Before a gap, only the opening is read: a call after it would seem to be running still.
    if (hasGap && trial.items.length) break;
  }
  for (const record of tail.split('\n').map(parseJson)) if (record) trial.push(record);
  return trial.status !== 'idle';
}
