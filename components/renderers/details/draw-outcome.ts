import { html, nothing, type TemplateResult } from 'lit';
import { unwrapResultText } from '../../transcript/content-blocks.js';
import type { Result } from '../../transcript/items.js';
import { blocksOf, hasFailed, isLive, wasStopped } from '../outcome.js';
import type { RenderContext, RenderedCall } from '../renderer.js';
import { MAX_LINES, renderEach, renderNote, renderOutput, renderText } from './blocks.js';

export function renderContent(result: Result, { words }: RenderContext, drawText: (text: string) => unknown): unknown {
  const blocks = blocksOf(result).map((block) =>
    block.type === 'text' ? { ...block, text: unwrapResultText(block.text) } : block,
  );
  const stderr = result.details?.stderr;
  if (!stderr && blocks.every((block) => block.type === 'text' && !block.text.trim())) {
    return renderNote(words.say('noOutput'));
  }
  return [
    renderEach(blocks, drawText),
    stderr ? html`<tool-terminal exportparts="payload" .stderr=${stderr}></tool-terminal>` : nothing,
  ];
}

export const renderFailure = (text: string): TemplateResult => html`<div class="failure">${renderText(text)}</div>`;

const REFUSAL = /^The user doesn't want to (?:proceed|take this action)/;
const REASON = /(?:reason for the rejection|the user said):/;

/** The stock refusal instructs the model. The reader needs only the reason that was given with it. */
function renderRemark(text: string): unknown {
  if (!REFUSAL.test(text)) return renderNote(text);
  const reason = REASON.exec(text);
  const said = reason ? text.slice(reason.index + reason[0].length) : '';
  return renderNote(reason ? said.split("\n\nNote: The user's next message")[0] : /^[^.]*\.?/.exec(text)?.[0]);
}

/**
 * All that came back from a call. A family says only how the text of a success is drawn, so that it cannot lose live
 * output, a failure, a refusal or a block that it did not expect.
 */
export function renderOutcome(
  call: RenderedCall,
  output: string | undefined,
  context: RenderContext,
  drawText: (text: string) => unknown = renderText,
): unknown {
  const { result } = call;
  const showsOutput = output && (!result || call.status === 'background' || call.status === 'interrupted');
  const live = isLive(call)
    ? html`<tool-terminal exportparts="payload" streaming max-lines=${MAX_LINES} .content=${output}></tool-terminal>`
    : renderOutput(output ?? '');
  let draw = drawText;
  if (wasStopped(call)) draw = renderRemark;
  else if (hasFailed(call)) draw = renderFailure;
  else if (call.status === 'background') draw = renderNote;
  return [showsOutput ? live : nothing, result ? renderContent(result, context, draw) : nothing];
}
