import { html, nothing, type TemplateResult } from 'lit';
import TriangleAlert from 'lucide/dist/esm/icons/triangle-exclamation-point.mjs';
import { fromInput } from '../../actions/derive.js';
import { icon } from '../../content/icon.js';
import type { Words } from '../../language/words.js';
import { toAction, type Action, type FileEdit } from '../../model/action.js';
import type { Call } from '../../model/items.js';
import { describeArguments } from '../../queries/body.js';
import { changeWord, describeFileEdit } from '../../queries/call-body.js';
import { renderBody, renderWords } from '../../renderers/parts.js';
import { longList } from '../../templates/long-list.js';
import { revealAll } from '../../text/invisible.js';
import { asFields, asText } from '../../text/narrow.js';

export const withAlertSign = (text: unknown): TemplateResult =>
  html`${icon(TriangleAlert)}<span dir="auto">${text}</span>`;

/** Link definitions, the addresses of links, a table's spare cells and the words after a fence's language are never drawn. */
const MAY_HIDE_TEXT = /\][:([]|\||(?:```|~~~) *\w*[^\w\s`~]|(?:```|~~~) *\w+ +\S/;

const renderPlan = (markdown: string): unknown =>
  MAY_HIDE_TEXT.test(markdown)
    ? html`<tool-code language="markdown" wrap .content=${markdown}></tool-code>`
    : html`<tool-markdown class="plan" .content=${markdown}></tool-markdown>`;

/** Gives `undefined` for an action that has no better view than its arguments. Questions are drawn by the form. */
function renderAction(action: Action | undefined, said: string, words: Words): unknown {
  if (action?.kind === 'shell' && action.command) {
    const { command, description, language = 'bash' } = action;
    return html`<tool-code class="command" language=${language} wrap .content=${command}></tool-code>
      ${description && description !== said ? html`<p class="note" dir="auto">${renderWords(description)}</p>` : nothing}`;
  }
  if (action?.kind === 'ask' && action.questions.length) return nothing;
  if (action?.kind === 'plan' && action.markdown) return renderPlan(action.markdown);
  if (action?.kind !== 'edit' || action.files.length === 0) return undefined;
  const renderFile = (file: FileEdit): unknown =>
    html`<div><code class="path">${file.path}</code> ${changeWord(file, { words })}</div>
      ${renderBody(describeFileEdit(file, false), { words })}`;
  return longList(action.files, (some) => some.map(renderFile), 150);
}

/** A command that only hands the one shown to the system's own shell would say it a second time. */
function withoutWrapper(others: unknown, action: Action | undefined): unknown {
  const { command, ...rest } = asFields(others);
  const wrapped = /^(?:\/usr)?\/bin\/(?:ba|z)?sh -lc '([^']*)'$/.exec(asText(command) ?? '')?.[1];
  return action?.kind === 'shell' && wrapped === action.command ? rest : others;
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
  return html`${drawn} ${renderBody(describeArguments(drawn ? withoutWrapper(others, action) : input), { words })}
  ${hadInvisible || stated.hadInvisible ? html`<p class="note caution">${withAlertSign(words.say('approvalHidden'))}</p>` : nothing}`;
}

/** A description that is no more than the end of a path which the proposal shows in full. */
export const isOnlyPath = (description: string, action: Action): boolean =>
  action.kind === 'edit' && action.files.some(({ path }) => `/${path}`.endsWith(`/${description}`));
