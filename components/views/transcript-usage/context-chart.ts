/** The chart of how full the context was after each turn, and where it was compacted. */
import { html, nothing, type TemplateResult } from 'lit';
import '../../language/en/views.js';
import type { Words } from '../../language/words.js';
import { contextColumnsOf, type ContextColumn, type TurnContext } from '../../queries/usage.js';
import { cssProperties } from '../../styles/dynamic-styles.js';
import { axisEnd, MOST_COLUMNS, renderAxes, turnsName } from './turn-charts.js';

/** The axis ends at the context's `size`, if the source states it. One turn makes no chart. */
export function renderContextChart(
  turns: readonly TurnContext[],
  size: number | undefined,
  words: Words,
  reveal: (id: string) => void,
): unknown {
  if (turns.length < 2 || turns.every(({ used }) => used === undefined)) return nothing;
  const columns = contextColumnsOf(turns, MOST_COLUMNS);
  const most = Math.max(...columns.map(({ used }) => used ?? 0));
  const top = size && size >= most ? size : axisEnd(most || 1, 'inputTokens');
  const title = words.say('usageByTurn', { figure: words.say('contextName') });
  const renderColumn = (column: ContextColumn, index: number): TemplateResult => {
    const { id, used, compactions } = column;
    const facts = [used === undefined ? words.say('usageNoModel') : words.say('contextTokens', { used })];
    if (compactions) facts.push(words.say('contextCompactions', { count: compactions }));
    const label = `${turnsName(column, words)}: ${words.list(facts)}`;
    return html`<button
      type="button"
      class="column ${compactions ? 'compacted' : ''}"
      tabindex=${index ? -1 : 0}
      aria-label=${label}
      title=${label}
      @click=${() => reveal(id)}
    >
      <span class="part" ${cssProperties({ 'block-size': `${(100 * (used ?? 0)) / top}%` })}></span>
    </button>`;
  };
  const isCompacted = columns.some(({ compactions }) => compactions);
  return html`<div part="context" role="group" aria-label=${title}>
    <p class="chart-title">${title}</p>
    <p class="lede legend">
      <span
        >${words.say('usageMost', { value: size && size >= most ? words.say('contextOfSize', { used: most, size }) : most })}</span
      >
      ${isCompacted ? html`<span><span class="compacted"></span>${words.say('contextCompacted')}</span>` : nothing}
    </p>
    ${renderAxes(columns, columns.map(renderColumn), top, 'inputTokens', words)}
  </div>`;
}
