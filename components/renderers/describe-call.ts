import { withoutEscapes } from '../content/ansi.js';
import { textUnder } from '../rows/file-changes.js';
import { familyOf } from '../transcript/tool-names.js';
import { BUILT_INS } from './built-ins.js';
import { plain } from './families/plain.js';
import { attempt, registerToolRenderer, rendererFor } from './registry.js';
import type { CallDescription, RenderContext, RenderedCall, ToolRenderer } from './renderer.js';

for (const renderer of Object.values(BUILT_INS)) registerToolRenderer(renderer, { fallback: true });

/** Far more than a row can show, and little enough to lay out at no cost. */
const MAX_SUMMARY_LENGTH = 500;

function oneLine(text: unknown): string {
  if (typeof text !== 'string' && typeof text !== 'number') return '';
  const whole = withoutEscapes(String(text)).trim();
  const line = whole.slice(0, MAX_SUMMARY_LENGTH).replace(/[\t\r\n]\s*/g, ' ');
  return whole.length > MAX_SUMMARY_LENGTH ? `${line}…` : line;
}

function describeWith(renderer: ToolRenderer, call: RenderedCall, context: RenderContext): CallDescription {
  const icon = (typeof renderer.icon === 'function' ? renderer.icon(call) : renderer.icon) ?? plain.icon(call);
  const label = typeof renderer.label === 'function' ? renderer.label(call, context) : renderer.label;
  const summary = oneLine(renderer.getSummary?.(call.input, context));
  return {
    icon,
    label: oneLine(label) || oneLine(plain.label(call, context)),
    summary: summary || oneLine(attempt(plain, () => plain.getSummary(call.input, context))),
    summaryKind: (summary && renderer.summaryKind) || 'text',
    figures: (renderer.getFigures?.(call, context) ?? []).map(({ text, tone }) => ({ text: oneLine(text), tone })),
  };
}

/** What a call's row shows. */
export function describeCall(call: RenderedCall, context: RenderContext): CallDescription {
  const renderer = rendererFor(call.name);
  const described = renderer && attempt(renderer, () => describeWith(renderer, call, context));
  return described ?? describeWith({ match: plain.match }, call, context);
}

/** What a subagent was asked to do. */
export function promptOf(call: RenderedCall): string | undefined {
  return familyOf(call.name) === 'agent' ? textUnder(call.input, ['prompt']) : undefined;
}
