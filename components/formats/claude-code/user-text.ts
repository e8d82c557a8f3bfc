/** Tells the user's own words from the lines that only look like theirs. */
import type { NoticeTopic } from '../../model/items.js';
import type { Fields } from '../../text/narrow.js';

export interface Aside {
  readonly topic: NoticeTopic;
  readonly text: string;
  /** The body of a task notification. */
  readonly task?: string;
}

const OPENING_TAG =
  /^\s*<(command-\w+|local-command-\w+|bash-\w+|ide_\w+|task-notification|system-reminder|user-prompt-submit-hook|user-memory-input|teammate-message)(?: [^>\n]*)?>/;
const TRAILING_REMINDER = /\n<system-reminder>(?![^]*\n<system-reminder>)([^]*)<\/system-reminder>\s*$/;

export function tagText(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  // A report may quote the tag that it stands in.
  const end = tag === 'result' ? text.lastIndexOf(`</${tag}>`) : text.indexOf(`</${tag}>`, start);
  return start < 0 || end < start ? undefined : text.slice(start + tag.length + 2, end).trim();
}

function asidesOf(tags: readonly (readonly [string, string])[]): Aside[] {
  const bodyOf = (name: string): string | undefined => tags.find(([tag]) => tag === name)?.[1];
  return tags.flatMap(([tag, body]): Aside | [] => {
    if (tag === 'command-name') return { topic: 'command', text: `${body} ${bodyOf('command-args') ?? ''}`.trim() };
    if (tag.startsWith('command-') && bodyOf('command-name') !== undefined) return [];
    if (!body || body === '(no content)') return [];
    if (tag === 'task-notification') return { topic: 'task', text: tagText(body, 'summary') ?? body, task: body };
    if (tag === 'bash-input') return { topic: 'command', text: `! ${body}` };
    if (tag === 'teammate-message') return { topic: 'info', text: body };
    return { topic: /^(command|local-command-std|bash)/.test(tag) ? 'command' : 'context', text: body };
  });
}

/** A prompt may quote these tags, so they count only where they open it and are closed. */
export function splitUserText(whole: string, record: Fields): { asides: Aside[]; said: string } {
  if (
    record.isCompactSummary === true ||
    (record.isSynthetic === true && whole.startsWith('This session is being continued'))
  ) {
    return { asides: [{ topic: 'compaction', text: whole }], said: '' };
  }
  if (/^\[Request interrupted by user[^\]]*\]\s*$/.test(whole))
    return { asides: [{ topic: 'interrupt', text: '' }], said: '' };
  const tags: [string, string][] = [];
  let text = whole;
  for (let opening; (opening = OPENING_TAG.exec(text));) {
    const [start, tag = ''] = opening;
    const end = text.indexOf(`</${tag}>`);
    if (end < 0) break;
    tags.push([tag, text.slice(start.length, end).trim()]);
    text = text.slice(end + tag.length + 3).trimStart();
  }
  const reminder = text.trimEnd().endsWith('</system-reminder>') ? TRAILING_REMINDER.exec(text) : null;
  if (reminder) {
    tags.push(['system-reminder', reminder[1]?.trim() ?? '']);
    text = text.slice(0, reminder.index).trimEnd();
  }
  const asides = asidesOf(tags);
  // What follows a task notification tells the model where to find the output.
  if (asides.some(({ task }) => task)) return { asides, said: '' };
  const isMeta = record.isMeta === true || record.isSynthetic === true;
  return isMeta && text.trim() ? { asides: [...asides, { topic: 'context', text }], said: '' } : { asides, said: text };
}
