import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { isHeldOpen, isHidden } from '../../queries/openness.js';
import { disclosureOf } from '../../controllers/disclosure.js';
import { Container } from '../container.js';
import { setState } from '../../styles/dynamic-styles.js';
import { callAround } from '../../context/enclosing-call.js';
import { textFrom } from '../../dom/converters.js';
import { activityRow } from '../../renderers/block-rows.js';

/**
 * What a subagent did. Nest it in the call that started the subagent.
 *
 * @tagname subagent-activity
 * @slot - The subagent's messages, thinking and calls.
 * @fires {BlockToggleEvent} tb-toggle - The reader opened or closed it.
 * @csspart row - The button that stands for the block.
 * @csspart icon - Its icon.
 * @csspart label - Its name.
 * @csspart summary - The text after the name.
 * @csspart figures - The small facts at the end of the row.
 * @csspart tooltip - Cut-off text in full.
 * @csspart body - What it holds, while open.
 * @cssstate open - What it holds is shown.
 * @cssstate concealed - `hide` has taken it out of view.
 */
export class SubagentActivity extends Container {
  /** Names the subagent, where no call does. */
  @property() summary = '';

  /** These are turns that the user went back from, and not a subagent's work. */
  @property({ type: Boolean, reflect: true }) rewound = false;

  constructor() {
    super('activity');
  }

  /** A closed call hides it, unless a request in it waits or it has a fold level of its own. */
  get #isFoldedAway(): boolean {
    const call = callAround(this.place) && this.place.parent?.host;
    return Boolean(call && !disclosureOf(call)?.open && !isHeldOpen(this.counter) && !this.fold);
  }

  protected override render(): unknown {
    const { tally, disclosure, place } = this;
    const concealed = isHidden({ type: 'activity', counts: tally, rewound: this.rewound }, place.view.hidden);
    setState(this, 'concealed', concealed);
    if (concealed || this.#isFoldedAway) return nothing;
    // Inside a call it already hangs from the call's rule.
    const body = html`<div part="body" class=${callAround(place) ? '' : 'rule'}><slot></slot></div>`;
    const activity = { title: textFrom(this.summary), rewound: this.rewound };
    return html`${this.renderHeading((holding) => activityRow(activity, holding))}${disclosure.open ? body : nothing}`;
  }
}
