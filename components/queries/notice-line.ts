/** What a notice or a problem says, on the screen and in an export. */
import type { Strings } from '../language/languages.js';
import type { Words } from '../language/words.js';
import type { NoticeTopic, Problem } from '../model/items.js';
import { markDirectionControls } from '../text/invisible.js';
import { nameInWords } from '../text/names.js';

const LABELS: Record<NoticeTopic, keyof Strings> = {
  error: 'noticeError',
  retry: 'noticeRetry',
  interrupt: 'noticeInterrupt',
  compaction: 'noticeCompaction',
  command: 'noticeCommand',
  task: 'noticeTask',
  context: 'noticeContext',
  info: 'noticeInfo',
  'agent-message': 'noticeAgentMessage',
  limit: 'noticeLimit',
  refusal: 'noticeRefusal',
  reset: 'noticeReset',
};

/** Some sources give only a code for why a run stopped. */
const CODED_TOPICS: readonly NoticeTopic[] = ['error', 'retry', 'interrupt', 'limit', 'refusal'];

const CODES: readonly (readonly [RegExp, keyof Strings])[] = [
  [/^(?:length|max_(?:output_)?tokens)$/i, 'limitLength'],
  [/^model_context_window_exceeded$/, 'limitContext'],
  [/^max_turn(?:s_reached|_requests)$/, 'limitSteps'],
  [/^rate_limit(?:_error|_exceeded)?$/, 'causeRate'],
  [/^authentication_(?:failed|error)$/, 'causeSignIn'],
  [/^billing_error$/, 'causeBilling'],
  [/^invalid_request(?:_error)?$/, 'causeRequest'],
  [/^(?:server|api)_error$/, 'causeServer'],
  [/^overloaded(?:_error)?$/, 'causeOverloaded'],
  [/^content[_-]filter$/, 'causeFilter'],
];

/** Several words written as one: `ConnectionRefused` or `stream_closed`. */
const CODE = /^(?:[a-z]+(?:_[a-z]+)+|(?:[A-Z][a-z]+){2,}|[A-Z]+(?:_[A-Z]+)+)$/;

/** A notice's row. `text` is as it is drawn. A label that only repeats the start of it is left out. */
export function noticeLine(
  topic: NoticeTopic,
  text: string,
  sender: string | undefined,
  words: Words,
): { readonly label: string; readonly summary: string | undefined } {
  const summary = /\S.*/.exec(text)?.[0];
  if (sender) return { label: words.say('noticeFrom', { sender }), summary };
  // What the user typed starts with a sign. The rest is what the command printed.
  const label = words.say(topic === 'command' && summary && !/^[/!$]/.test(summary) ? 'noticeOutput' : LABELS[topic]);
  return { label: summary?.toLowerCase().startsWith(label.toLowerCase()) ? '' : label, summary };
}

/** These hold a model's prose. Any other notice is a program's output. */
export const isMarkdownTopic = (topic: NoticeTopic): boolean => ['compaction', 'task', 'agent-message'].includes(topic);

/** Short enough that its row holds all of it. */
export const fitsItsRow = (text: string): boolean => text.length <= 80 && !text.trim().includes('\n');

/** The text in the reader's words, as far as it is a code or our own English. */
export function noticeText(topic: NoticeTopic, text: string, wording: unknown, words: Words): string {
  if (isMarkdownTopic(topic)) return text;
  if (!CODED_TOPICS.includes(topic)) return words.translate(text, wording);
  const [, known] = CODES.find(([code]) => code.test(text)) ?? [];
  if (known) return words.say(known);
  return CODE.test(text) ? nameInWords(text) : words.translate(text, wording);
}

/** With its line, and with its source if it has one. */
export function problemText({ source, line, message, wording }: Problem, words: Words): string {
  const said = markDirectionControls(words.translate(message, wording));
  const text = line === undefined ? said : words.say('problemAtLine', { line: String(line), message: said });
  return source === undefined ? text : words.say('problemInFile', { file: source, message: text });
}
