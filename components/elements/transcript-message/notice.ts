import archive from 'lucide/dist/esm/icons/archive.mjs';
import ban from 'lucide/dist/esm/icons/ban.mjs';
import bell from 'lucide/dist/esm/icons/bell.mjs';
import circleStop from 'lucide/dist/esm/icons/circle-stop.mjs';
import eraser from 'lucide/dist/esm/icons/eraser.mjs';
import gauge from 'lucide/dist/esm/icons/gauge.mjs';
import info from 'lucide/dist/esm/icons/info.mjs';
import mail from 'lucide/dist/esm/icons/mail.mjs';
import paperclip from 'lucide/dist/esm/icons/paperclip.mjs';
import retry from 'lucide/dist/esm/icons/rotate-cw.mjs';
import slash from 'lucide/dist/esm/icons/square-slash.mjs';
import alert from 'lucide/dist/esm/icons/triangle-exclamation-point.mjs';
import type { IconShape } from '../../content/icon.js';
import type { Strings } from '../../language/languages.js';
import type { Words } from '../../language/words.js';
import type { NoticeTopic } from '../../model/items.js';
import type { RowParts } from '../../controllers/row.js';

const TOPICS: Record<NoticeTopic, readonly [IconShape, keyof Strings]> = {
  error: [alert, 'noticeError'],
  retry: [retry, 'noticeRetry'],
  interrupt: [circleStop, 'noticeInterrupt'],
  compaction: [archive, 'noticeCompaction'],
  command: [slash, 'noticeCommand'],
  task: [bell, 'noticeTask'],
  context: [paperclip, 'noticeContext'],
  info: [info, 'noticeInfo'],
  'agent-message': [mail, 'noticeAgentMessage'],
  limit: [gauge, 'noticeLimit'],
  refusal: [ban, 'noticeRefusal'],
  reset: [eraser, 'noticeReset'],
};

export const asTopic = (value: unknown): NoticeTopic | undefined =>
  typeof value === 'string' && Object.hasOwn(TOPICS, value) ? (value as NoticeTopic) : undefined;

/** These hold a model's prose. Any other notice is a program's output. */
export const isMarkdownTopic = (topic: NoticeTopic): boolean => ['compaction', 'task', 'agent-message'].includes(topic);

/** Short enough that its row holds all of it. */
export const fitsItsRow = (text: string): boolean => text.length <= 80 && !text.trim().includes('\n');

export const noticeRow = (topic: NoticeTopic, text: string, sender: string, words: Words): RowParts => ({
  icon: TOPICS[topic][0],
  label: sender ? words.say('noticeFrom', { sender }) : words.say(TOPICS[topic][1]),
  summary: /\S.*/.exec(text)?.[0],
  slim: false,
});
