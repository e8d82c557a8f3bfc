/** More of Claude Code's records: those of saved logs, and those that are in neither party's words. */
import { Transcript } from '../../components/headless.js';
import { result } from './events.js';

let count = 0;

export const system = (subtype, fields = {}) => ({ type: 'system', subtype, uuid: `s${++count}`, ...fields });

export const resultWith = (id, content, data) => ({ ...result(id, content), tool_use_result: data });

export const queue = (operation, content?) => ({
  type: 'queue-operation',
  operation,
  sessionId: 's',
  content,
  timestamp: at(++count),
});

export const notification = (fields) =>
  `<task-notification>\n${Object.entries(fields)
    .map(([tag, text]) => `<${tag}>${String(text)}</${tag}>\n`)
    .join('')}</task-notification>`;

export const at = (second) => new Date(second * 1000).toISOString();

/** The records as a saved log: a second apart, and each the child of the one before unless it says otherwise. */
export const log = (...records) =>
  records.map((record, index) => ({
    sessionId: 's',
    isSidechain: false,
    parentUuid: records[index - 1]?.uuid ?? null,
    timestamp: at(index + 1),
    ...record,
  }));

export const withMessage = (record, fields) => ({ ...record, message: { ...record.message, ...fields } });

export function ended(...events) {
  const transcript = new Transcript();
  for (const event of events.flat()) transcript.push(event);
  transcript.end();
  return transcript;
}

export const turnEnds = ({ items }) => items.filter(({ kind }) => kind === 'turn-end');
