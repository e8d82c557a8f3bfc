import { html, nothing } from 'lit';
import { isFields, parseJson } from '../../transcript/narrow.js';
import { hasSucceeded } from '../outcome.js';
import type { DrawDetail } from '../renderer.js';
import { MAX_LINES, renderArguments, renderText } from './blocks.js';
import { renderOutcome } from './draw-outcome.js';

/** Reads text that is nothing but `<name>value</name>` fields. */
function taggedFields(text: string): Record<string, string> | undefined {
  const fields = new Map<string, string>();
  const opening = /\s*<(\w+)>/y;
  let end = 0;
  for (let tag = opening.exec(text); tag?.[1]; tag = opening.exec(text)) {
    const closing = `</${tag[1]}>`;
    // Output may quote the closing tag, so the last one ends it.
    const isOutput = /^(?:std|output)/.test(tag[1]);
    const close = isOutput ? text.lastIndexOf(closing) : text.indexOf(closing, opening.lastIndex);
    if (close < opening.lastIndex || fields.has(tag[1])) return undefined;
    fields.set(tag[1], text.slice(opening.lastIndex, close).replace(/^\n/, '').trimEnd());
    opening.lastIndex = end = close + closing.length;
  }
  return text.slice(end).trim() ? undefined : Object.fromEntries(fields);
}

function renderReport(text: string): unknown {
  const tagged = taggedFields(text);
  if (!tagged) {
    const json = parseJson(text);
    return isFields(json) ? renderArguments(json) : renderText(text);
  }
  const { stdout, output, stderr, ...facts } = tagged;
  const printed = [stdout, output].filter(Boolean).join('\n');
  return html`${renderArguments(facts)}
  ${
    printed || stderr
      ? html`<tool-terminal
          exportparts="payload"
          max-lines=${MAX_LINES}
          .content=${printed}
          .stderr=${stderr}
        ></tool-terminal>`
      : nothing
  }`;
}

/** The row shows the id, and a wait or a timeout tells the reader nothing. */
const isOnlyAnId = (input: unknown): boolean =>
  isFields(input) &&
  Object.entries(input).every(([key, value]) => typeof value !== 'object' && /id$|^(block|timeout)$/i.test(key));

export const backgroundTaskDetail: DrawDetail = (call, output, context) =>
  html`${hasSucceeded(call) && isOnlyAnId(call.input) ? nothing : renderArguments(call.input)}
  ${renderOutcome(call, output, context, renderReport)}`;
