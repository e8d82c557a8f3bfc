import { html, nothing, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { longList } from '../../templates/long-list.js';
import type { Words } from '../../language/words.js';
import type { Choice, Question } from '../../model/action.js';
import { splitAnswer } from '../../model/answers.js';
import type { Verdict } from '../../model/approvals.js';
import { renderWords } from '../../renderers/parts.js';
import { reveal } from '../../text/invisible.js';
import { isSameValue } from '../../text/same-value.js';

/** The estimated height of one question, in pixels. */
const QUESTION_HEIGHT = 140;

const shown = (text: string): unknown => renderWords(reveal(text));

interface Draft {
  readonly labels: Set<string>;
  own: string;
}

/** The questions of a call as a form, and what the reader has filled in so far. */
export class QuestionForm {
  readonly #host: ReactiveControllerHost;
  /** By question text, so that a draft outlives a new copy of the same input. */
  readonly #drafts = new Map<string, Draft>();

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  clear(): void {
    this.#drafts.clear();
  }

  /** Nothing, until each question has an answer. */
  answersTo(questions: readonly Question[]): Pick<Verdict, 'answers' | 'choices'> | undefined {
    const all = questions.map((question) => {
      const { labels, own } = this.#draftOf(question);
      const listed = question.choices.map(({ label }) => label).filter((label) => labels.has(label));
      const chosen = [...new Set([...listed, own.trim()])].filter(Boolean);
      return { question, chosen, answer: chosen.join(', ') };
    });
    if (all.some(({ answer }) => !answer)) return undefined;
    const answers = Object.fromEntries(all.map(({ question, answer }) => [question.text, answer]));
    const unclear = all.filter(({ question, chosen, answer }) => !isSameValue(splitAnswer(answer, question), chosen));
    const choices = Object.fromEntries(unclear.map(({ question, chosen }) => [question.text, chosen]));
    return unclear.length ? { answers, choices } : { answers };
  }

  render(questions: readonly Question[], isReadOnly: boolean | undefined, words: Words): unknown {
    return longList(
      questions,
      (some, start) =>
        some.map((question, index) =>
          this.#renderQuestion(question, `question-${start + index}`, Boolean(isReadOnly), words),
        ),
      QUESTION_HEIGHT,
    );
  }

  #renderQuestion(question: Question, group: string, isReadOnly: boolean, words: Words): TemplateResult {
    return html`<fieldset part="question" ?disabled=${isReadOnly}>
      <legend dir="auto">
        ${question.header ? html`<span class="topic">${shown(question.header)}</span>` : nothing}
        ${shown(question.text)}
      </legend>
      ${longList(question.choices, (some) => some.map((choice) => this.#renderChoice(question, choice, group)))}
      <input
        type="text"
        dir="auto"
        autocomplete="off"
        aria-label=${words.say('approvalOwnAnswer')}
        placeholder=${words.say('approvalOwnAnswer')}
        .value=${live(this.#draftOf(question).own)}
        @input=${(event: Event) => this.#write(question, (event.target as HTMLInputElement).value)}
      />
    </fieldset>`;
  }

  #renderChoice(question: Question, { label, description, preview }: Choice, group: string): TemplateResult {
    return html`<label>
        <input
          type=${question.multiple ? 'checkbox' : 'radio'}
          name=${group}
          .checked=${live(this.#draftOf(question).labels.has(label))}
          @change=${(event: Event) => this.#choose(question, label, (event.target as HTMLInputElement).checked)}
        />
        <span dir="auto">${shown(label)} <span class="note">${shown(description ?? '')}</span></span>
      </label>
      ${preview ? html`<tool-code max-lines="10" .content=${reveal(preview)}></tool-code>` : nothing}`;
  }

  #draftOf({ text }: Question): Draft {
    let draft = this.#drafts.get(text);
    if (!draft) this.#drafts.set(text, (draft = { labels: new Set(), own: '' }));
    return draft;
  }

  #choose(question: Question, label: string, isChosen: boolean): void {
    if (!question.multiple) this.#drafts.delete(question.text);
    const { labels } = this.#draftOf(question);
    if (isChosen) labels.add(label);
    else labels.delete(label);
    this.#host.requestUpdate();
  }

  #write(question: Question, own: string): void {
    const draft = this.#draftOf(question);
    draft.own = own;
    if (!question.multiple && own.trim()) draft.labels.clear();
    this.#host.requestUpdate();
  }
}
