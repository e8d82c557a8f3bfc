/** Compares a list of messages with what is shown. */
import type { Item } from '../../model/items.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { jsonOf } from '../../text/json-text.js';
import { isPrompt, type Entry } from '../snapshot/entries.js';
import { isEntry, type Line } from './lines.js';

const isAnswer = (item: Item): boolean => item.kind === 'message' && item.from === 'assistant';

/** The same for an entry and for the item that it was written as. */
export function gistOf(value: Item | Entry): string {
  if (value.kind === 'call')
    return `${value.sourceId ?? ('id' in value ? value.id : '')} ${value.name} ${jsonOf(value.input)}`;
  return 'text' in value ? `${isPrompt(value)} ${value.text}` : value.kind;
}

/** Whether the entries repeat some of what is shown. Any prompt may be typed twice, so of those only the first counts. */
export function overlaps(entries: readonly Entry[], writer: TranscriptWriter): boolean {
  const first = writer.items.find(isPrompt);
  const shown = new Set(
    writer.items.filter((item) => item === first || item.kind === 'call' || isAnswer(item)).map(gistOf),
  );
  return entries.some((entry) => shown.has(gistOf(entry)) || (entry.kind !== 'notice' && writer.item(entry.key)));
}

/** Some providers give every reply's items the same ids. */
export function withOwnKeys(lines: readonly Line[]): Line[] {
  const uses = new Map<string, number>();
  return lines.map((line) => {
    if (!isEntry(line)) return line;
    const use = (uses.get(line.key) ?? 0) + 1;
    uses.set(line.key, use);
    return use === 1 ? line : { ...line, key: `${line.key}#${use}` };
  });
}
