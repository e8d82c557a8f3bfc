import { html, nothing, type TemplateResult } from 'lit';
import { gistOfRefusal } from '../actions/refusal.js';
import { unwrapResultText } from '../model/content-blocks.js';
import type { Result } from '../model/items.js';
import { blocksOf, hasFailed, isLive, wasStopped } from '../queries/outcome.js';
import type { OpenCall, RenderContext } from './renderer.js';
import { MAX_LINES, renderEach, renderNote, renderOutput, renderText } from './parts.js';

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

const renderRemark = (text: string): unknown => renderNote(gistOfRefusal(text));

/**
 * All that came back from a call. A renderer says only how the text of a success is drawn, so that it cannot lose live
 * output, a failure, a refusal or a block that it did not expect.
 */
export function renderOutcome(open: OpenCall, drawText: (text: string) => unknown = renderText): unknown {
  const { call, output } = open;
  const { result } = call;
  const showsOutput =
    output &&
    (!result || call.status === 'background' || call.status === 'interrupted' || call.status === 'unanswered');
  const live = isLive(call)
    ? html`<tool-terminal exportparts="payload" streaming max-lines=${MAX_LINES} .content=${output}></tool-terminal>`
    : renderOutput(output ?? '');
  let draw = drawText;
  if (wasStopped(call)) draw = renderRemark;
  else if (hasFailed(call)) draw = renderFailure;
  else if (call.status === 'background' || call.status === 'unanswered') draw = renderNote;
  return [showsOutput ? live : nothing, result ? renderContent(result, open, draw) : nothing];
}
