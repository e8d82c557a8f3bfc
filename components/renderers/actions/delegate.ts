import { html, nothing } from 'lit';
import Bot from 'lucide/dist/esm/icons/bot.mjs';
import { reportIn } from '../../actions/delegate.js';
import type { DelegateAction } from '../../model/action.js';
import { renderArguments, renderMarkdown, renderNote } from '../parts.js';
import { renderOutcome } from '../render-outcome.js';
import type { ActionRenderer } from '../renderer.js';

export const delegate: ActionRenderer<DelegateAction> = {
  row: () => ({ icon: Bot }),

  /** Only the report: the call itself draws the prompt and the activity. */
  body({ prompt }, open) {
    const { call, words } = open;
    const hasPrompt = call.status === 'streaming' || prompt !== undefined;
    // The report repeats the activity's last message, so a title says that it is the report.
    const title = call.callCount > 0 && call.status === 'done' && call.result ? words.say('report') : undefined;
    return html`${hasPrompt ? nothing : renderArguments(call.input)} ${renderNote(title)}
    ${renderOutcome(open, (text) => renderMarkdown(reportIn(text).content))}`;
  },
};
