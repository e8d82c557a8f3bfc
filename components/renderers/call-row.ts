import { tellingArgument } from '../actions/other.js';
import type { RowParts } from '../controllers/row.js';
import { withoutEscapes } from '../text/ansi.js';
import { plainRow } from './actions/other.js';
import { builtInFor } from './built-ins.js';
import { attempt, rendererFor } from './registry.js';
import type { CallRow, RenderContext, RenderedCall, ToolRenderer } from './renderer.js';

/** Far more than a row can show, and little enough to lay out at no cost. */
const MAX_SUMMARY_LENGTH = 500;

function oneLine(text: unknown): string {
  if (typeof text !== 'string' && typeof text !== 'number') return '';
  const whole = withoutEscapes(String(text)).trim();
  const line = whole.slice(0, MAX_SUMMARY_LENGTH).replace(/[\t\r\n]\s*/g, ' ');
  return whole.length > MAX_SUMMARY_LENGTH ? `${line}…` : line;
}

function customRow(renderer: ToolRenderer, call: RenderedCall, context: RenderContext): CallRow {
  const { icon, label, summaryKind } = renderer;
  return {
    icon: typeof icon === 'function' ? icon(call) : icon,
    label: typeof label === 'function' ? label(call, context) : label,
    summary: renderer.getSummary?.(call.input, context),
    summaryKind,
    figures: renderer.getFigures?.(call, context)?.map(({ text, tone }) => ({ text: oneLine(text), tone })),
  };
}

/** What a call's row shows. Whatever its renderer leaves out is as for an unknown tool. */
export function callRow(
  call: RenderedCall,
  context: RenderContext,
): RowParts & Required<Pick<RowParts, 'summary' | 'figures'>> {
  const custom = rendererFor(call);
  const builtIn = builtInFor(call.action);
  const row = attempt(custom ?? builtIn, () =>
    custom ? customRow(custom, call, context) : builtIn.row(call.action, call, context),
  );
  const plain = plainRow(call, context);
  const summary = oneLine(row?.summary);
  return {
    icon: row?.icon ?? plain.icon,
    label: oneLine(row?.label) || oneLine(plain.label),
    summary: summary || oneLine(attempt(builtIn, () => tellingArgument(call.input, context.cwd))),
    summaryKind: (summary && row?.summaryKind) || 'text',
    figures: row?.figures ?? [],
  };
}
