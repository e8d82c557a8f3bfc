import type { Item, RunStatus } from '../model/items.js';
import { isActive } from './tally.js';
import type { Kind } from './view.js';

interface LiveRun {
  readonly status: RunStatus;
  readonly catchingUp: boolean;
  readonly items: readonly Item[];
}

/** The agent is at work, and the last row does not show that by itself. `still` is text that is held back or has stalled. */
export function needsWorkingSign(transcript: LiveRun, still: Item | undefined, hidden: readonly Kind[]): boolean {
  if (transcript.status !== 'working' || transcript.catchingUp) return false;
  const last = transcript.items.at(-1);
  if (last?.kind === 'call') return !isActive(last.status);
  if (last?.kind === 'thinking') return !last.streaming || hidden.includes('thinking');
  return !(last?.kind === 'message' && last.streaming && last.text && last !== still);
}
