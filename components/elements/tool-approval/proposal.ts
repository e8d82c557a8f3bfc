import { html, nothing, type TemplateResult } from 'lit';
import { fromInput } from '../../actions/derive.js';
import type { Words } from '../../language/words.js';
import type { Action } from '../../model/action.js';
import type { Call } from '../../model/items.js';
import { toAction } from '../../model/to-action.js';
import { changeWord, renderFileEdit } from '../../renderers/actions/edit.js';
import { MAX_LINES, renderArguments, renderMarkdown } from '../../renderers/parts.js';
import { revealAll } from '../../text/invisible.js';

/** Nothing, for an action that has no better view than its arguments. */
function renderAction(action: Action | undefined, said: string, words: Words): unknown {
  if (action?.kind === 'shell' && action.command) {
    const { command, description, language = 'bash' } = action;
    return html`<tool-code language=${language} wrap max-lines=${MAX_LINES} .content=${command}></tool-code>
      ${description === said ? nothing : renderArguments({ description })}`;
  }
  if (action?.kind === 'plan' && action.markdown) return renderMarkdown(action.markdown);
  if (action?.kind !== 'edit' || action.files.length === 0) return undefined;
  return action.files.map(
    (file) =>
      html`<div><code class="path">${file.path}</code> ${changeWord(file, { words })}</div>
        ${renderFileEdit(file, false)}`,
  );
}

/** What would happen. No custom renderer has a say in it, and every argument is there to be read. */
export function renderProposal(
  call: Pick<Call, 'name' | 'input' | 'action'>,
  said: string,
  words: Words,
): TemplateResult {
  const { input, hadInvisible } = revealAll(call.input);
  const stated = revealAll(call.action);
  // The input is what will be sent. An action that it does not bear out is shown with all of it.
  const { action, others } = fromInput({ ...call, input }) ?? { action: toAction(stated.input), others: input };
  const drawn = renderAction(action, said, words);
  return html`${drawn} ${renderArguments(drawn ? others : input)}
  ${hadInvisible || stated.hadInvisible ? html`<p class="note caution">${words.say('approvalHidden')}</p>` : nothing}`;
}
