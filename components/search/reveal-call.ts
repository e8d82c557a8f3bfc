import { placeOf } from '../context/place.js';
import { withKind } from '../context/view.js';
import type { ToolTranscript } from '../elements/tool-transcript/tool-transcript.js';
import { bringIntoView } from './bring-into-view.js';
import { entriesUnder } from './entries.js';

/** Opens a call and the path to it, and scrolls there. Says whether the call exists. */
export async function revealCall(root: ToolTranscript, callId: string): Promise<boolean> {
  for (const entry of entriesUnder(root, { withHidden: true })) {
    if (entry.callId !== callId) continue;
    if (entry.isHidden) root.requestView(withKind(root, 'subagent-activity', true));
    placeOf(root)?.scope.following?.pause();
    const call = await entry.reveal();
    if (call) bringIntoView(call, () => call.getBoundingClientRect());
    return true;
  }
  return false;
}
