/** What a call's status is called, on the page and in an export. */
import type { Words } from '../language/words.js';
import type { Call, Status } from '../model/items.js';
import { asFields } from '../text/narrow.js';

export const statusWord = (status: Status, words: Words): string =>
  words.say(`status${(status.charAt(0).toUpperCase() + status.slice(1)) as Capitalize<Status>}`);

export interface StatusOf extends Pick<Call, 'status' | 'action' | 'result'> {
  readonly approval?: unknown;
  /** Its renderer says that the reader is the one who gives its result. */
  readonly waitsForUser?: boolean;
}

/** A tool that the reader answers does not run but waits, and a question that they pass over is not denied. */
export function shownStatus(call: StatusOf): Status {
  const waitsForUser = call.waitsForUser || (call.action.kind === 'ask' && !call.approval);
  if (call.status === 'running' && waitsForUser) return 'awaiting';
  const isQuestion = call.action.kind === 'ask' && !asFields(call.approval).form;
  return call.status === 'denied' && isQuestion ? 'skipped' : call.status;
}

export const isSuccessUnknown = ({ status, result }: Pick<Call, 'status' | 'result'>): boolean =>
  status === 'done' && result?.details?.successUnknown === true;

export function statusLine(call: StatusOf, words: Words): { readonly status: Status; readonly word: string } {
  const status = shownStatus(call);
  if (status === 'awaiting' && (call.status === 'running' || call.action.kind === 'ask'))
    return { status, word: words.say('statusAsking') };
  const { form, decision } = asFields(call.approval);
  if (form && call.status === 'denied') return { status, word: words.say('formDeclined') };
  if (form && status === 'interrupted' && decision === 'cancelled') return { status, word: words.say('formCancelled') };
  if (status !== call.status) return { status, word: words.say('statusPassedOver') };
  return { status, word: isSuccessUnknown(call) ? words.say('statusSuccessUnknown') : statusWord(status, words) };
}
