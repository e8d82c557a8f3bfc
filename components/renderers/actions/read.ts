import { html, type TemplateResult } from 'lit';
import FileText from 'lucide/dist/esm/icons/file-text.mjs';
import Image from 'lucide/dist/esm/icons/image.mjs';
import { excerptOf, type Excerpt } from '../../actions/read.js';
import type { ReadAction } from '../../model/action.js';
import { hasSucceeded } from '../../queries/outcome.js';
import { MAX_LINES, renderArguments, renderNote, renderOthers } from '../parts.js';
import { renderOutcome } from '../render-outcome.js';
import type { ActionRenderer } from '../renderer.js';

const IMAGE_FILE = /\.(?:png|jpe?g|gif|webp|avif|bmp)$/i;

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
  row: ({ path, range }) => ({ icon: IMAGE_FILE.test(path) ? Image : FileText, link: { path, line: range?.first } }),

  body(action, open) {
    const { call } = open;
    if (!action.path) return undefined;
    return html`${hasSucceeded(call) ? renderOthers(open.others) : renderArguments(call.input)}
    ${renderOutcome(open, (text) => renderExcerpt(excerptOf(text, action), action.path))}`;
  },
};
