import { describeCall } from '../../renderers/describe-call.js';
import type { RenderContext } from '../../renderers/renderer.js';
import { isActive, type Report } from '../../rows/tally.js';
import type { Status } from '../../transcript/items.js';
import { statusWord } from '../tool-status/status-mark.js';

/** "Bash npm test" */
export function callTitle({ name, input }: Report['call'], context: RenderContext): string {
  const { label, summary } = describeCall({ id: '', name, input, status: 'running', callCount: 0 }, context);
  return `${label} ${summary.slice(0, 200)}`.trim();
}

/** What to announce when a call takes its status, if that is worth interrupting the reader for. */
export function callNews(
  call: Report['call'] & { readonly status: Status },
  context: RenderContext,
): string | undefined {
  if (isActive(call.status)) return undefined;
  const { words } = context;
  return words.say('announceCall', { call: callTitle(call, context), status: statusWord(call.status, words) });
}
