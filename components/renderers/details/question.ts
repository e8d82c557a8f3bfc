import { html, nothing, type TemplateResult } from 'lit';
import CircleCheck from 'lucide/dist/esm/icons/circle-check.mjs';
import Circle from 'lucide/dist/esm/icons/circle.mjs';
import { icon } from '../../content/icon.js';
import type { Words } from '../../language/words.js';
import { asFields, asList, asText } from '../../transcript/narrow.js';
import { hasSucceeded, resultTextOf } from '../outcome.js';
import type { DrawDetail } from '../renderer.js';
import { expectShape } from './arguments.js';
import { renderNote } from './blocks.js';
import { renderOutcome } from './draw-outcome.js';

export interface Choice {
  readonly label: string;
  readonly description?: string;
  readonly preview?: string;
}

export interface Question {
  readonly text: string;
  readonly header?: string;
  readonly multiple: boolean;
  readonly choices: readonly Choice[];
}

function choicesIn(options: unknown): Choice[] {
  return asList(options).flatMap((option) => {
    const { label, description, preview } = asFields(option);
    const name = asText(option) ?? asText(label);
    return name ? [{ label: name, description: asText(description), preview: asText(preview) }] : [];
  });
}

export function questionsOf(input: unknown): Question[] {
  return asList(asFields(input).questions).flatMap((entry) => {
    const { question: text, header, multiSelect, options } = asFields(entry);
    if (typeof text !== 'string') return [];
    return [{ text, header: asText(header), multiple: multiSelect === true, choices: choicesIn(options) }];
  });
}

const ANSWERS =
  /^(?:User has answered your questions|Your questions have been answered): (.*)"\. You can now continue[^"]*$/s;

/** The result quotes `"question"="answer"` without escaping, so each answer is cut out between the known questions. */
function answersIn(text: string, questions: readonly Question[]): string[] | undefined {
  let rest = ANSWERS.exec(text)?.[1];
  if (rest === undefined) return undefined;
  const answers: string[] = [];
  for (const { text: asked } of [...questions].reverse()) {
    const opening = `"${asked}"="`;
    const start: number = rest.lastIndexOf(opening);
    answers.unshift(start < 0 ? '' : rest.slice(start + opening.length));
    if (start >= 0) rest = rest.slice(0, start).replace(/", $/, '');
  }
  return rest ? undefined : answers;
}

function renderQuestion({ text, choices }: Question, answer: string, words: Words): TemplateResult {
  const isChosen = ({ label }: Choice): boolean => `, ${answer}, `.includes(`, ${label}, `);
  const chosen = choices.filter(isChosen);
  const own = chosen.reduce((left, { label }) => left.replace(`, ${label}, `, ', '), `, ${answer}, `).slice(2, -2);
  const renderChoice = ({ label, description }: Choice, isMarked: boolean): TemplateResult =>
    html`<li class=${isMarked ? 'active' : ''}>
      ${icon(isMarked ? CircleCheck : Circle)}
      <span dir="auto">${label} <span class="note">${description}</span></span>
      ${isMarked ? html`<span class="spoken">${words.say('chosen')}</span>` : nothing}
    </li>`;
  return html`<div dir="auto">${text}</div>
    <ul class="checklist">
      ${choices.map((choice) => renderChoice(choice, chosen.includes(choice)))}
      ${own ? renderChoice({ label: own }, true) : nothing}
    </ul>`;
}

export const questionDetail: DrawDetail = (call, output, context) => {
  const questions = questionsOf(call.input);
  expectShape(call, questions.length > 0);
  const answers = hasSucceeded(call) ? answersIn(resultTextOf(call), questions) : undefined;
  return html`${questions.map((asked, index) => renderQuestion(asked, answers?.[index] ?? '', context.words))}
  ${renderOutcome(call, output, context, (text) => (answers ? nothing : renderNote(text)))}`;
};
