import { html, nothing, type TemplateResult } from 'lit';
import type { Words } from '../../language/words.js';
import { otherArguments } from '../../renderers/details/arguments.js';
import { MAX_LINES, renderArguments, renderMarkdown } from '../../renderers/details/blocks.js';
import { renderChange } from '../../renderers/details/edit.js';
import { planOf } from '../../renderers/families/plan.js';
import { commandOf } from '../../renderers/families/shell.js';
import { isFileEdit, PATH_KEYS, textUnder } from '../../rows/file-changes.js';
import { asFields } from '../../transcript/narrow.js';
import { familyOf } from '../../transcript/tool-names.js';
import { revealAll } from './invisible.js';

/** A family's own view with the arguments that it leaves over, or nothing if the input is not that family's. */
function renderByFamily(name: string, input: unknown, description: string): unknown {
  const family = familyOf(name);
  const fields = asFields(input);
  const command = family === 'shell' ? commandOf(input) : undefined;
  if (command !== undefined) {
    const shown = [commandOf({ command: fields.command }) === undefined ? 'cmd' : 'command'];
    if (fields.description === description) shown.push('description');
    return html`<tool-code language="bash" wrap max-lines=${MAX_LINES} .content=${command}></tool-code>
      ${renderArguments(otherArguments(input, shown))}`;
  }
  const plan = family === 'plan' ? planOf(input) : undefined;
  if (plan) return [renderMarkdown(plan), renderArguments(otherArguments(input, ['plan']))];
  const path = isFileEdit(name) ? textUnder(input, PATH_KEYS) : undefined;
  if (path === undefined) return undefined;
  try {
    return html`<code class="path">${path}</code>${renderChange({ name, input, status: 'awaiting' })}`;
  } catch {
    return undefined;
  }
}

/** What would happen. No custom renderer has a say in it, and every argument that is set is there to be read. */
export function renderProposal(name: string, given: unknown, description: string, words: Words): TemplateResult {
  const { input, hadInvisible } = revealAll(given);
  return html`${renderByFamily(name, input, description) ?? renderArguments(input)}
  ${hadInvisible ? html`<p class="note caution">${words.say('approvalHidden')}</p>` : nothing}`;
}
