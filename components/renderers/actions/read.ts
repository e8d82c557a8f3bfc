import { html, type TemplateResult } from 'lit';
import FileText from 'lucide/dist/esm/icons/file-text.mjs';
import Image from 'lucide/dist/esm/icons/image.mjs';
import { excerptOf, type Excerpt } from '../../actions/read.js';
import type { Words } from '../../language/words.js';
import type { ReadAction } from '../../model/action.js';
import { relativePath } from '../../text/paths.js';
import { hasSucceeded, resultTextOf } from '../../queries/outcome.js';
import { MAX_LINES, renderArguments, renderNote, renderOthers } from '../parts.js';
import { renderOutcome } from '../render-outcome.js';
import type { ActionRenderer, RenderedCall } from '../renderer.js';

const IMAGE_FILE = /\.(?:png|jpe?g|gif|webp|avif|bmp)$/i;

/** How much was read, or else how much was asked for. */
function extentOf(action: ReadAction, call: RenderedCall, words: Words): string | undefined {
  const { width, height, totalLines = 0 } = call.result?.details ?? {};
  if (width && height) return `${width} × ${height}`;
  const text = hasSucceeded(call) ? resultTextOf(call) : '';
  if (!text.trim()) {
    const { first = 1, last } = action.range ?? {};
    return last && !call.result ? words.say('lineRange', { first, last }) : undefined;
  }
  const { first, lines } = excerptOf(text, action);
  const last = first + lines.length - 1;
  const isPart = first > 1 || last + 1 < totalLines;
  return isPart ? words.say('lineRange', { first, last }) : words.say('countLines', { count: last });
}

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

export const read: ActionRenderer<ReadAction> = {
  row(action, call, { words, cwd }) {
    const extent = extentOf(action, call, words);
    return {
      icon: IMAGE_FILE.test(action.path) ? Image : FileText,
      summary: relativePath(action.path, cwd),
      summaryKind: 'path',
      verb: 'Read',
      link: { path: action.path, line: action.range?.first },
      figures: extent ? [{ text: extent }] : [],
    };
  },

  body(action, open) {
    const { call } = open;
    if (!action.path) return undefined;
    return html`${hasSucceeded(call) ? renderOthers(open.others) : renderArguments(call.input)}
    ${renderOutcome(open, (text) => renderExcerpt(excerptOf(text, action), action.path))}`;
  },
};
