import { css, html, type TemplateResult } from 'lit';
import '../../language/en/views.js';
import { moveFocus } from '../../dom/focus.js';
import type { Run } from '../../queries/digest.js';
import { PlanDigest, type TrackedStep } from '../../queries/plan.js';
import { renderStep } from '../../renderers/parts.js';
import { bodyStyles } from '../../renderers/body.styles.js';
import { cssProperties } from '../../styles/dynamic-styles.js';
import * as tb from '../../styles/tokens.js';
import { longList } from '../../templates/long-list.js';
import { RunView } from '../run-view.js';

const planStyles = css`
  .track {
    flex: 1;
    min-inline-size: ${tb.spaces(16)};
    block-size: ${tb.space};
    overflow: clip;
    border-radius: ${tb.space};
    background: ${tb.border};
    forced-color-adjust: none;
  }
  .done {
    block-size: 100%;
    background: ${tb.success};
    transition: inline-size ${tb.duration};
  }
  .checklist li {
    padding: 0;
  }
  .entry {
    display: flex;
    gap: ${tb.spaces(2)};
    padding-inline: 0;
    text-decoration: inherit;
  }
`;

/**
 * The agent's current to-do list and how far it has got. Choosing a step shows the call that last changed it.
 *
 * @tagname transcript-plan
 * @csspart progress - The count of finished steps, and its bar.
 * @csspart step - The button for one step.
 * @csspart empty - What is said while there is no plan.
 */
export class TranscriptPlan extends RunView<PlanDigest> {
  static override styles = [...RunView.styles, bodyStyles, planStyles];

  protected override createDigest(run: Run): PlanDigest {
    return new PlanDigest(run);
  }

  protected override render(): unknown {
    const { words } = this.context;
    const steps = this.digest?.steps ?? [];
    if (steps.length === 0) return this.renderEmpty(words.say('planEmpty'));
    const done = steps.filter(({ status }) => status === 'completed').length;
    const total = steps.filter(({ status }) => status !== 'cancelled').length;
    const progress = words.say('todosDone', { done, total });
    return html`<div
      role="group"
      aria-label=${words.say('plan')}
      @keydown=${(event: KeyboardEvent) => moveFocus(event, '.entry')}
    >
      <div part="progress" class="lede">
        ${progress}
        <div
          class="track"
          role="progressbar"
          aria-label=${words.say('plan')}
          aria-valuemax=${total}
          aria-valuenow=${done}
          aria-valuetext=${progress}
        >
          <div class="done" ${cssProperties({ 'inline-size': `${(100 * done) / (total || 1)}%` })}></div>
        </div>
      </div>
      ${longList(
        steps,
        (some) =>
          html`<ul class="checklist">
            ${some.map((step) => this.#renderStep(step))}
          </ul>`,
        30,
      )}
    </div>`;
  }

  #renderStep(step: TrackedStep): TemplateResult {
    const asButton = (content: unknown): TemplateResult =>
      html`<button type="button" part="step" class="entry" @click=${() => this.reveal(step.callId)}>
        ${content}
      </button>`;
    return renderStep(step, this.context.words, asButton);
  }
}
