/** The charts of what each turn took. */
import { html, nothing, type TemplateResult } from 'lit';
import { moveFocus } from '../../dom/focus.js';
import '../../language/en/views.js';
import type { Words } from '../../language/words.js';
import {
  columnsOf,
  statedIn,
  type Column,
  type TimedUsage,
  type TurnRange,
  type TurnUsage,
  type UsageFigure,
} from '../../queries/usage.js';
import { cssProperties } from '../../styles/dynamic-styles.js';
import { NAMES, shown } from './usage-figures.js';

const MINUTE = 60_000;
export const MOST_COLUMNS = 60;
/** So many numbers of turns fit under a chart on a phone. */
const MOST_LABELS = 8;
/** From the bottom of a column up. */
const TOKENS: readonly UsageFigure[] = ['cachedTokens', 'inputTokens', 'outputTokens'];

interface Chart {
  readonly name: string;
  /** The figures that a column stacks. */
  readonly parts: readonly [UsageFigure, ...UsageFigure[]];
}

/** The tokens in include those from the cache, which have their own part of a column. */
const sizeOf = (usage: TimedUsage, part: UsageFigure): number =>
  Math.max(0, (usage[part] ?? 0) - (part === 'inputTokens' ? (usage.cachedTokens ?? 0) : 0));

/** A round number to end an axis at, whose half is round too. Times are rounded in minutes once they reach one. */
export function axisEnd(most: number, figure: UsageFigure): number {
  const unit = figure === 'durationMs' && most >= MINUTE ? MINUTE : 1;
  const step = unit * 10 ** Math.floor(Math.log10(most / unit));
  return step * ([1, 2, 3, 4, 6, 8].find((times) => times * step >= most) ?? 10);
}

/** "10m", where a duration would be "10m 0s". */
const axisLabel = (value: number, figure: UsageFigure, words: Words): string =>
  figure === 'durationMs' && value >= MINUTE
    ? words.number(value / MINUTE, { style: 'unit', unit: 'minute', unitDisplay: 'narrow' })
    : shown(figure, value, words, true);

export const turnsName = ({ first, last }: TurnRange, words: Words): string =>
  first === last ? words.say('turnNumber', { number: first }) : words.say('turnRange', { first, last });

/** The `drawn` columns, between an axis that ends at `top` and the numbers of their turns. */
export function renderAxes(
  columns: readonly TurnRange[],
  drawn: unknown,
  top: number,
  unit: UsageFigure,
  words: Words,
): TemplateResult {
  const labelEvery = Math.ceil(columns.length / MOST_LABELS);
  return html`<div class="chart" dir="ltr">
    <div class="values" aria-hidden="true">
      ${[top, top / 2].map((value) => html`<span>${axisLabel(value, unit, words)}</span>`)}
      <span>${words.number(0)}</span>
    </div>
    <div class="columns" @keydown=${(event: KeyboardEvent) => moveFocus(event, '.column')}>${drawn}</div>
    <div class="turn-word" aria-hidden="true">${words.say('usageTurn')}</div>
    <div class="turns" aria-hidden="true">
      ${columns.map(({ first }, index) => html`<span>${index % labelEvery ? '' : words.number(first)}</span>`)}
    </div>
  </div>`;
}

function renderChart(
  { name, parts }: Chart,
  columns: readonly Column[],
  words: Words,
  reveal: (id: string) => void,
): TemplateResult {
  const [unit] = parts;
  const title = words.say('usageByTurn', { figure: name });
  const nameOf = (part: UsageFigure): string =>
    words.say(part === 'inputTokens' && parts.includes('cachedTokens') ? 'usageFresh' : NAMES[part]);
  const most = Math.max(...columns.map(({ usage }) => parts.reduce((sum, part) => sum + sizeOf(usage, part), 0)));
  const top = axisEnd(most || 1, unit);
  const renderColumn = ({ usage, ...range }: Column, index: number): TemplateResult => {
    const stated = parts.filter((part) => usage[part] !== undefined);
    const values = stated.map(
      (part) => `${parts.length > 1 ? `${nameOf(part)} ` : ''}${shown(part, sizeOf(usage, part), words)}`,
    );
    const label = `${turnsName(range, words)}: ${words.list(values) || words.say('usageNoModel')}`;
    return html`<button
      type="button"
      class="column"
      tabindex=${index ? -1 : 0}
      aria-label=${label}
      title=${label}
      @click=${() => reveal(range.id)}
    >
      ${stated.map((part) => html`<span class="part ${part}" ${cssProperties({ 'block-size': `${(100 * sizeOf(usage, part)) / top}%` })}></span>`)}
    </button>`;
  };
  const legend = parts.map((part) => html`<span><span class="part ${part}"></span>${nameOf(part)}</span>`);
  return html`<div part="chart" role="group" aria-label=${title}>
    <p class="chart-title">${title}</p>
    <p class="lede legend">
      ${parts.length > 1 ? legend : words.say('usageMost', { value: shown(unit, most, words) })}
    </p>
    ${renderAxes(columns, columns.map(renderColumn), top, unit, words)}
  </div>`;
}

/** The tokens, and the cost or else the time, as far as the source states them. One turn makes no chart. */
export function renderTurnCharts(turns: readonly TurnUsage[], words: Words, reveal: (id: string) => void): unknown {
  if (turns.length < 2) return nothing;
  const stated = statedIn(turns);
  const [token, ...tokens] = TOKENS.filter((figure) => stated.includes(figure));
  const other = stated.find((figure) => !TOKENS.includes(figure));
  const charts: Chart[] = [];
  if (token) charts.push({ name: words.say(tokens.length ? 'usageTokens' : NAMES[token]), parts: [token, ...tokens] });
  if (other) charts.push({ name: words.say(NAMES[other]), parts: [other] });
  if (charts.length === 0) return nothing;
  const columns = columnsOf(turns, MOST_COLUMNS);
  return html`<div class="charts">${charts.map((chart) => renderChart(chart, columns, words, reveal))}</div>`;
}
