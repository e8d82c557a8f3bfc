/** Narrows an action that comes from outside: from markup, from a saved transcript or from an app's own format. */
import { toHunks } from '../text/hunks.js';
import { asFields, asList, asNumber, asText, textUnder, withoutGaps, type Fields } from '../text/narrow.js';
import type { Action, Choice, FileDiff, FileEdit, PlanStep, Purpose, Question } from './action.js';

const PURPOSES: Purpose[] = ['check-task', 'stop-task', 'load-tools', 'use-skill', 'send-message', 'start-plan'];

const oneOf = <const Value>(value: unknown, ...choices: Value[]): Value | undefined =>
  choices.find((choice) => choice === value);

const flag = (value: unknown): true | undefined => value === true || undefined;

function toDiffs(value: unknown): FileDiff[] {
  const { hunks } = asFields(value);
  if (Array.isArray(hunks)) return [{ hunks: toHunks(hunks) }];
  const before = textUnder(value, ['before', 'oldText']);
  const after = textUnder(value, ['after', 'newText']);
  return (before ?? after) === undefined ? [] : [{ before: before ?? '', after: after ?? '' }];
}

/** An entry may be a bare path, and may hold its one diff itself. */
export function toFileEdit(file: unknown): FileEdit {
  const { path, change, from, diffs, overwrites } = asFields(file);
  return withoutGaps({
    path: asText(file) ?? asText(path) ?? '',
    change: oneOf(change, 'added', 'moved', 'deleted') ?? 'changed',
    from: asText(from),
    diffs: [file, ...asList(diffs)].flatMap(toDiffs),
    overwrites: flag(overwrites),
  });
}

function toStep(step: unknown): PlanStep {
  const { text, status, id } = asFields(step);
  return withoutGaps({
    text: asText(step) ?? asText(text) ?? '',
    status: oneOf(status, 'pending', 'in_progress', 'completed', 'cancelled'),
    id: asText(id),
  });
}

export function toChoices(choices: unknown): Choice[] {
  return asList(choices).flatMap((choice) => {
    const { label, description, preview } = asFields(choice);
    const name = asText(choice) ?? asText(label);
    return name ? withoutGaps({ label: name, description: asText(description), preview: asText(preview) }) : [];
  });
}

function toQuestion(question: unknown): Question {
  const { text, header, multiple, choices } = asFields(question);
  return withoutGaps({
    text: asText(question) ?? asText(text) ?? '',
    header: asText(header),
    multiple: flag(multiple),
    choices: toChoices(choices),
  });
}

function withGaps({ kind, ...fields }: Fields): Action | undefined {
  const text = (key: string): string | undefined => asText(fields[key]);
  switch (kind) {
    case 'read': {
      const { first, last } = asFields(fields.range);
      const range = fields.range ? withoutGaps({ first: asNumber(first) ?? 1, last: asNumber(last) }) : undefined;
      return { kind, path: text('path') ?? '', range };
    }
    case 'search':
      return {
        kind,
        query: text('query'),
        path: text('path'),
        lists: oneOf(fields.lists, 'entries', 'lines', 'counts'),
      };
    case 'edit':
      return { kind, files: asList(fields.files).map(toFileEdit) };
    case 'shell':
      return {
        kind,
        command: text('command') ?? '',
        description: text('description'),
        language: text('language'),
        gathers: oneOf(fields.gathers, 'read', 'search', 'list'),
      };
    case 'web':
      return { kind, url: text('url'), query: text('query') };
    case 'plan': {
      const steps = Array.isArray(fields.steps) ? fields.steps.map(toStep) : undefined;
      return {
        kind,
        steps,
        merges: flag(fields.merges),
        onlyReads: flag(fields.onlyReads),
        markdown: text('markdown'),
      };
    }
    case 'delegate':
      return { kind, title: text('title') ?? '', prompt: text('prompt'), agent: text('agent') };
    case 'ask':
      return { kind, questions: asList(fields.questions).map(toQuestion) };
    case 'other':
      return {
        kind,
        server: text('server'),
        tool: text('tool'),
        managesTask: flag(fields.managesTask),
        purpose: oneOf(fields.purpose, ...PURPOSES),
      };
  }
  return undefined;
}

/** Nothing, for a value of no known kind. */
export function toAction(value: unknown): Action | undefined {
  const action = withGaps(asFields(value));
  return action && withoutGaps(action);
}
