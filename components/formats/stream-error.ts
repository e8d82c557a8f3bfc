import type { TranscriptWriter } from '../model/writer.js';
import { fingerprint } from '../text/fingerprint.js';
import { asFields, asWords, textUnder } from '../text/narrow.js';

const WORDS = ['message', 'error', 'detail', 'errorText'];

/** A server-sent event named `error` that no format reads. It is named by its prompt, line and words, so a replay adds nothing. */
export function writeStreamError(writer: TranscriptWriter, data: unknown, line: number | undefined): void {
  const text =
    asWords(data) ?? textUnder(asFields(data).error, WORDS) ?? textUnder(data, WORDS) ?? JSON.stringify(data);
  const prompt = writer.items.findLast((item) => item.kind === 'message' && item.from === 'user');
  const id = `stream-error:${fingerprint(`${prompt?.id} ${line} ${text}`)}`;
  if (writer.addNotice({ id, topic: 'error', text })) writer.stop();
}
