import { html, nothing, type TemplateResult } from 'lit';
import TriangleAlert from 'lucide/dist/esm/icons/triangle-exclamation-point.mjs';
import { fromInput } from '../../actions/derive.js';
import { icon } from '../../content/icon.js';
import { iconSketch, type ElementSketch, type Sketch } from '../../content/sketch.js';
import type { Words } from '../../language/words.js';
import { toAction, type Action, type FileEdit } from '../../model/action.js';
import type { Call } from '../../model/items.js';
import { describeArguments, type Body } from '../../queries/body.js';
import { changeWord, describeFileEdit } from '../../queries/call-body.js';
import { renderBody, renderWords } from '../../renderers/parts.js';
import { longList } from '../../templates/long-list.js';
import { revealAll } from '../../text/invisible.js';
import { asFields, asText } from '../../text/narrow.js';

export const withAlertSign = (text: unknown): TemplateResult =>
  html`${icon(TriangleAlert)}<span dir="auto">${text}</span>`;

export const alertSketch = (text: Sketch, attributes?: ElementSketch['attributes']): Sketch => ({
  tag: 'p',
  attributes: { class: 'note caution', ...attributes },
  children: [iconSketch(TriangleAlert), { tag: 'span', attributes: { dir: 'auto' }, children: [text] }],
});

/** Link definitions, the addresses of links, a table's spare cells and the words after a fence's language are never drawn. */
const MAY_HIDE_TEXT = /\][:([]|\||(?:```|~~~) *\w*[^\w\s`~]|(?:```|~~~) *\w+ +\S/;

/** The best view of an action. Questions are drawn by their form. */
export type ActionView =
  | { readonly type: 'command'; readonly text: string; readonly language: string; readonly note: string }
  | { readonly type: 'plan' | 'plan-source'; readonly text: string }
  | { readonly type: 'files'; readonly files: readonly FileEdit[] }
  | { readonly type: 'questions' };

/** Gives `undefined` for an action that has no better view than its arguments. */
function viewOf(action: Action | undefined, said: string): ActionView | undefined {
  if (action?.kind === 'shell' && action.command) {
    const { command, description = '', language = 'bash' } = action;
    return { type: 'command', text: command, language, note: description === said ? '' : description };
  }
  if (action?.kind === 'ask' && action.questions.length) return { type: 'questions' };
  if (action?.kind === 'plan' && action.markdown)
    return { type: MAY_HIDE_TEXT.test(action.markdown) ? 'plan-source' : 'plan', text: action.markdown };
  return action?.kind === 'edit' && action.files.length ? { type: 'files', files: action.files } : undefined;
}

/** A command that only hands the one shown to the system's own shell would say it a second time. */
function withoutWrapper(others: unknown, action: Action | undefined): unknown {
  const { command, ...rest } = asFields(others);
  const wrapped = /^(?:\/usr)?\/bin\/(?:ba|z)?sh -lc '([^']*)'$/.exec(asText(command) ?? '')?.[1];
  return action?.kind === 'shell' && wrapped === action.command ? rest : others;
}

type Proposed = Pick<Call, 'name' | 'input' | 'action'>;

interface Proposal {
  readonly view: ActionView | undefined;
  /** The arguments that the view does not show. */
  readonly others: Body;
  readonly hadInvisible: boolean;
}

/** What would happen. No custom renderer has a say in it, and every argument is there to be read. */
export function describeProposal(call: Proposed, said: string): Proposal {
  const { input, hadInvisible } = revealAll(call.input);
  const stated = revealAll(call.action);
  // The input is what will be sent. An action that it does not bear out is shown with all of it.
  const { action, others } = fromInput({ ...call, input }) ?? { action: toAction(stated.input), others: input };
  const view = viewOf(action, said);
  return {
    view,
    others: describeArguments(view ? withoutWrapper(others, action) : input),
    hadInvisible: hadInvisible || stated.hadInvisible,
  };
}

function renderView(view: ActionView, words: Words): unknown {
  const renderFile = (file: FileEdit): unknown =>
    html`<div><code class="path">${file.path}</code> ${changeWord(file, { words })}</div>
      ${renderBody(describeFileEdit(file, false), { words })}`;
  switch (view.type) {
    case 'command':
      return html`<tool-code class="command" language=${view.language} wrap .content=${view.text}></tool-code>
        ${view.note ? html`<p class="note" dir="auto">${renderWords(view.note)}</p>` : nothing}`;
    case 'plan':
      return html`<tool-markdown class="plan" .content=${view.text}></tool-markdown>`;
    case 'plan-source':
      return html`<tool-code language="markdown" wrap .content=${view.text}></tool-code>`;
    case 'files':
      return longList(view.files, (some) => some.map(renderFile), 150);
    case 'questions':
      return nothing;
  }
}

export function renderProposal(call: Proposed, said: string, words: Words): TemplateResult {
  const { view, others, hadInvisible } = describeProposal(call, said);
  return html`${view && renderView(view, words)} ${renderBody(others, { words })}
  ${hadInvisible ? html`<p class="note caution">${withAlertSign(words.say('approvalHidden'))}</p>` : nothing}`;
}

/** A description that is no more than the end of a path which the proposal shows in full. */
export const isOnlyPath = (description: string, action: Action): boolean =>
  action.kind === 'edit' && action.files.some(({ path }) => `/${path}`.endsWith(`/${description}`));
