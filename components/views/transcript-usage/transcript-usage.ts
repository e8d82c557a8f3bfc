import { html, nothing, type TemplateResult } from 'lit';
import '../../language/en/views.js';
import { cssProperties } from '../../styles/dynamic-styles.js';
import type { RunUsage } from '../../model/turns.js';
import { CallsDigest, ofNoModel, statedIn, type ToolUsage, type UsageFigure } from '../../queries/usage.js';
import { workOf } from '../../queries/work.js';
import { callLabel } from '../../queries/call-line.js';
import { markDirectionControls } from '../../text/invisible.js';
import { chartStyles } from '../chart.styles.js';
import { RunView } from '../run-view.js';
import { renderContextChart } from './context-chart.js';
import { usageStyles } from './transcript-usage.styles.js';
import { renderTurnCharts } from './turn-charts.js';
import { NAMES, shown } from './usage-figures.js';

const MOST_ROWS = 50;

/**
 * What a run took, as far as its source says: tokens, cost and time in all, by model and by turn, and calls by what they did.
 *
 * @tagname transcript-usage
 * @csspart total - The figures of the whole run.
 * @csspart models - The table by model.
 * @csspart chart - Each chart by turn.
 * @csspart context - The chart of the context by turn.
 * @csspart tools - The table of calls.
 * @csspart empty - What is said when the source states no usage.
 */
export class TranscriptUsage extends RunView<CallsDigest> {
  static override styles = [...RunView.styles, chartStyles, usageStyles];

  protected override createDigest(): CallsDigest {
    return new CallsDigest();
  }

  protected override render(): unknown {
    const { digest } = this;
    const { words } = this.context;
    const usage = this.run?.usage;
    if (!digest || !usage) return this.renderEmpty(words.say('viewNoRun'));
    const stated = statedIn([usage]);
    const total = (figure: UsageFigure): string => {
      const value = shown(figure, usage[figure], words);
      return usage.partial?.some((name) => name === figure) ? words.say('usageAtLeast', { value }) : value;
    };
    const totals = stated.map(
      (figure) =>
        html`<div>
          <dt>${words.say(NAMES[figure])}</dt>
          <dd>${total(figure)}</dd>
        </div>`,
    );
    return html`<div class="sections" role="group" aria-label=${words.say('usage')}>
      ${totals.length ? html`<dl part="total">${totals}</dl>` : this.renderEmpty(words.say('usageEmpty'))}
      ${renderTurnCharts(usage.byTurn, words, (id) => this.reveal(id))}
      ${renderContextChart(usage.contextByTurn ?? [], this.shownTranscript?.context.size, words, (id) => this.reveal(id))}
      ${this.#renderTools(digest)} ${this.#renderModels(usage)}
    </div>`;
  }

  #renderModels(total: RunUsage): unknown {
    const { words } = this.context;
    const models = Object.entries(total.byModel).slice(0, MOST_ROWS);
    const rest = ofNoModel(total);
    if (models.length && rest) models.push([words.say('usageNoModel'), rest]);
    const figures = statedIn(models.map(([, usage]) => usage));
    if (figures.length === 0) return nothing;
    return html`<table part="models">
      <caption>
        ${words.say('usageByModel')}
      </caption>
      <thead>
        <tr>
          <th scope="col">${words.say('usageModel')}</th>
          ${figures.map((figure) => html`<th scope="col">${words.say(`${NAMES[figure]}Short`)}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${models.map(
          ([model, usage]) =>
            html`<tr>
              <th scope="row">${markDirectionControls(model)}</th>
              ${figures.map((figure) => html`<td>${shown(figure, usage[figure], words, true)}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>`;
  }

  #renderTools({ byAction }: CallsDigest): unknown {
    const { words } = this.context;
    if (byAction.length === 0) return nothing;
    const isTimed = byAction.some(({ durationMs }) => durationMs !== undefined);
    const most = byAction[0]?.calls ?? 1;
    const renderTool = ({ first, calls, failures, durationMs }: ToolUsage): TemplateResult =>
      html`<tr>
        <th scope="row">
          <button type="button" class="entry" data-work=${workOf(first.action)} @click=${() => this.reveal(first.id)}>
            <span>${callLabel(first, words)}</span
            ><span class="share" ${cssProperties({ 'inline-size': `${(100 * calls) / most}%` })}></span>
          </button>
        </th>
        <td>${words.number(calls)}</td>
        <td class=${failures ? 'failed' : ''}>${failures ? words.number(failures) : ''}</td>
        ${isTimed ? html`<td>${shown('durationMs', durationMs, words)}</td>` : nothing}
      </tr>`;
    const left = byAction.length - MOST_ROWS;
    return html`<div>
      <table part="tools">
        <caption>
          ${words.say('usageByAction')}
        </caption>
        <thead>
          <tr>
            <th scope="col">${words.say('usageAction')}</th>
            <th scope="col">${words.say('usageCalls')}</th>
            <th scope="col">${words.say('usageFailed')}</th>
            ${isTimed ? html`<th scope="col">${words.say('usageTimeShort')}</th>` : nothing}
          </tr>
        </thead>
        <tbody>
          ${byAction.slice(0, MOST_ROWS).map(renderTool)}
        </tbody>
      </table>
      ${left > 0 ? html`<p class="lede">${words.say('announceMore', { count: left })}</p>` : nothing}
    </div>`;
  }
}
