import { html, type TemplateResult } from 'lit';
import { PATH_KEYS, textUnder } from '../../rows/file-changes.js';
import { excerptOf, type Excerpt } from '../families/read.js';
import { hasSucceeded } from '../outcome.js';
import type { DrawDetail } from '../renderer.js';
import { expectShape, otherArguments } from './arguments.js';
import { MAX_LINES, renderArguments, renderNote } from './blocks.js';
import { renderOutcome } from './draw-outcome.js';

function renderExcerpt({ lines, first, remark }: Excerpt, path: string): TemplateResult {
  return html`<tool-code
      exportparts="payload"
      path=${path}
      start-line=${first}
      max-lines=${MAX_LINES}
      .content=${lines.join('\n')}
    ></tool-code>
    ${renderNote(remark)}`;
}

export const readDetail: DrawDetail = (call, output, context) => {
  const { input } = call;
  const path = textUnder(input, PATH_KEYS);
  expectShape(call, path !== undefined);
  return html`${renderArguments(hasSucceeded(call) ? otherArguments(input, [...PATH_KEYS, 'offset', 'limit']) : input)}
  ${renderOutcome(call, output, context, (text) => renderExcerpt(excerptOf(text, input), path ?? ''))}`;
};
