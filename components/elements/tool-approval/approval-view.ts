import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { detailStyles } from '../../renderers/details/detail.styles.js';
import { questionsOf, type Question } from '../../renderers/details/question.js';
import { addStyles } from '../../styles/add-styles.js';
import type { Decision } from '../../transcript/items.js';
import { familyOf } from '../../transcript/tool-names.js';
import type { EnclosingCall } from '../tool-call/nested.js';
import { textFrom } from '../values.js';
import type { DecisionDetail } from './decision-event.js';
import { reveal } from './invisible.js';
import { renderProposal } from './proposal.js';
import { QuestionForm } from './question-form.js';
import type { ToolApproval } from './tool-approval.js';
import { approvalStyles } from './tool-approval.styles.js';
import { renderVerdict, type Verdict } from './verdict.js';

const questionsAskedBy = (call: EnclosingCall | undefined): Question[] =>
  call && familyOf(textFrom(call.name)) === 'question' ? questionsOf(call.parsedInput) : [];

/** What a `tool-approval` draws, and what the reader has filled in. */
export class ApprovalView {
  readonly #host: ToolApproval;
  readonly #form: QuestionForm;
  readonly #send: (detail: DecisionDetail) => void;

  constructor(host: ToolApproval, send: (detail: DecisionDetail) => void) {
    this.#host = host;
    this.#form = new QuestionForm(host);
    this.#send = send;
    addStyles(host.renderRoot, detailStyles, approvalStyles);
  }

  clear(): void {
    this.#form.clear();
  }

  renderVerdict(verdict: Verdict): TemplateResult {
    return renderVerdict(verdict, textFrom(this.#host.rule), this.#host.nearestLanguage.words);
  }

  /** Another `key` gives new fields. */
  renderRequest(key: unknown, call: EnclosingCall | undefined): unknown {
    const { words } = this.#host.nearestLanguage;
    const name = textFrom(call?.name);
    const input = call?.parsedInput;
    const questions = questionsAskedBy(call);
    const isForm = questions.length > 0;
    const description = textFrom(this.#host.description);
    const rule = isForm ? '' : textFrom(this.#host.rule);
    let title = name ? words.say('approvalAsk', { tool: reveal(name) }) : words.say('approvalAskUnnamed');
    if (familyOf(name) === 'plan') title = words.say('approvalAskPlan');
    if (isForm) title = words.say('approvalQuestions');
    // Nobody can agree to an input that is still arriving.
    const isReady = call?.status !== 'streaming' && (!isForm || this.#form.answersTo(questions) !== undefined);
    const request = html`<div part="request" class="request detail" role="group" aria-labelledby="title">
      <div id="title" class=${isForm && !description ? 'spoken' : 'title'}>
        <strong>${title}</strong> <bdi>${reveal(description)}</bdi>
      </div>
      ${
        isForm
          ? this.#form.render(questions, words)
          : guard([name, input, description, words], () => renderProposal(name, input, description, words))
      }
      ${rule ? html`<p id="rule" class="note">${words.say('approvalRule')} <code>${reveal(rule)}</code></p>` : nothing}
      <div class="actions">
        <input
          id="reason"
          part="reason"
          type="text"
          dir="auto"
          autocomplete="off"
          aria-label=${words.say('approvalReason')}
          placeholder=${words.say('approvalReason')}
        />
        <button type="button" part="deny" @click=${() => this.#decide('deny', call)}>
          ${words.say('approvalDeny')}
        </button>
        ${
          rule
            ? html`<button
                type="button"
                part="always"
                aria-describedby="rule"
                ?disabled=${!isReady}
                @click=${() => this.#decide('always', call)}
              >
                ${words.say('approvalAlways')}
              </button>`
            : nothing
        }
        <button
          type="button"
          part="allow"
          class="primary"
          ?disabled=${!isReady}
          @click=${() => this.#decide('allow', call)}
        >
          ${words.say(isForm ? 'approvalSubmit' : 'approvalAllow')}
        </button>
      </div>
    </div>`;
    return keyed(key, request);
  }

  #decide(decision: Decision, call: EnclosingCall | undefined): void {
    const detail: DecisionDetail = { callId: call?.key ?? '', decision };
    const reason = this.#host.renderRoot.querySelector<HTMLInputElement>('#reason')?.value.trim();
    const questions = questionsAskedBy(call);
    if (decision === 'deny' && reason) detail.reason = reason;
    if (decision !== 'deny' && questions.length) detail.answers = this.#form.answersTo(questions);
    this.#send(detail);
  }
}
