import type { DelegateAction } from '../model/action.js';
import type { Arguments } from './arguments.js';

export const delegateAction = (args: Arguments): DelegateAction => ({
  kind: 'delegate',
  title: args.text('description', 'name') ?? '',
  prompt: args.text('prompt'),
  agent: args.text('subagent_type'),
});

const HAND_BACK =
  /^(?:\s*<tools-used-before-summary>.*<\/tools-used-before-summary>\s*)?\[Subagent hand-back\][^]*?The report follows:\n/;
const TRAILER = /(?:^|\n)agentId: (\w+).*(?:\n\w+: .*)*(?:\n<usage>([^<]*)<\/usage>)?\s*$/;

/** A subagent's report, without the words around it that tell the model how to treat it and how to resume its author. */
export function reportIn(text: string): { content: string; subagentId?: string; durationMs?: number } {
  const trailer = TRAILER.exec(text.slice(-2000));
  const report = trailer ? text.slice(0, -trailer[0].length) : text;
  const opening = HAND_BACK.exec(report);
  const content = opening ? report.slice(opening[0].length).replace(/^ {2}/gm, '') : report;
  return {
    content,
    subagentId: trailer?.[1],
    durationMs: Number(/duration_ms: (\d+)/.exec(trailer?.[2] ?? '')?.[1]) || undefined,
  };
}
