import { fromInput } from '../../actions/derive.js';
import type { Words } from '../../language/words.js';
import type { Call } from '../../model/items.js';
import { callLabel, callLine, verbOf } from '../../queries/call-line.js';

const LONGEST_SUBJECT = 100;

/** "Allow this? Run npm test". As in the proposal, the input has the last word, and no custom renderer has a say. */
export function titleOf(given: Pick<Call, 'name' | 'input' | 'action'>, words: Words, cwd?: string): string {
  if (given.action.kind === 'ask' && given.action.questions.length) return words.say('approvalQuestions');
  const call = { ...given, action: fromInput(given)?.action ?? given.action };
  const verb = verbOf(call.action);
  const label = callLabel(call, words);
  if (verb === 'ProposePlan') return words.say('approvalAskPlan');
  if (!verb) return call.name ? words.say('approvalAsk', { tool: label }) : words.say('approvalAskUnnamed');
  const { summary = '' } = callLine({ ...call, status: 'streaming', callCount: 0 }, words, cwd);
  const subject = summary.length > LONGEST_SUBJECT ? `${summary.slice(0, LONGEST_SUBJECT)}…` : summary;
  return words.say('approvalAskAction', { action: `${label} ${subject}`.trim() });
}
