/** What a call means, whichever agent made it and whatever its tool is named. */
import { toHunks, type Hunk } from '../text/hunks.js';
import { asFields, asList, asNumber, asText, textUnder, withoutGaps, type Fields } from '../text/narrow.js';

export interface ReadAction {
  readonly kind: 'read';
  readonly path: string;
  /** The lines that were asked for, counted from 1. */
  readonly range?: { readonly first: number; readonly last?: number };
}

export interface SearchAction {
  readonly kind: 'search';
  /** A pattern of text or of file names. */
  readonly query?: string;
  readonly path?: string;
  /** What the answer lists, where that is known: a folder's entries, matching lines, or a count for each file. */
  readonly lists?: 'entries' | 'lines' | 'counts';
}

/** One change to a file: hunks with real line numbers, or a piece of text and what replaced it. */
export type FileDiff = { readonly hunks: readonly Hunk[] } | { readonly before: string; readonly after: string };

export interface FileEdit {
  /** For a moved file, where it went. */
  readonly path: string;
  readonly change: 'added' | 'changed' | 'moved' | 'deleted';
  /** Where a moved file was. */
  readonly from?: string;
  /** Empty when the source does not say what changed. */
  readonly diffs: readonly FileDiff[];
  /** The call gave the file's whole text, in place of whatever was there. */
  readonly overwrites?: boolean;
}

export interface EditAction {
  readonly kind: 'edit';
  readonly files: readonly FileEdit[];
}

export interface ShellAction {
  readonly kind: 'shell';
  /** As the agent wrote it, without a wrapper such as `/bin/bash -lc`. */
  readonly command: string;
  /** The agent's own account of what the command is for. */
  readonly description?: string;
  /** Set when the command is a program in another language than the shell's, such as `python`. */
  readonly language?: string;
  /** The source says that all its parts only read, search or list. It joins the context group, counted as this. */
  readonly gathers?: 'read' | 'search' | 'list';
}

/** Fetches a `url`, or searches for a `query`. */
export interface WebAction {
  readonly kind: 'web';
  readonly url?: string;
  readonly query?: string;
}

const GESTURES = [
  ...(['navigate', 'back', 'forward', 'click', 'double-click', 'triple-click', 'right-click', 'middle-click'] as const),
  ...(['hover', 'drag', 'scroll', 'type', 'press', 'select', 'fill', 'upload'] as const),
  ...(['screenshot', 'zoom', 'read', 'wait', 'other'] as const),
];

export type Gesture = (typeof GESTURES)[number];

/** In the pixels of a screenshot, from its top left corner. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface ComputerStep {
  readonly does: Gesture;
  /** An address, or an element in the agent's words. */
  readonly target?: string;
  /** What is typed, pressed, chosen or waited for. */
  readonly text?: string;
  readonly at?: Point;
  /** Where a drag ends. */
  readonly to?: Point;
  readonly direction?: 'up' | 'down' | 'left' | 'right';
  /** Its picture is of a part, of a whole page or at another scale, so positions on the screen do not apply to it. */
  readonly reframed?: boolean;
}

/** Works a browser or a desktop. */
export interface ComputerAction {
  readonly kind: 'computer';
  /** One, or those of a batch. */
  readonly steps: readonly ComputerStep[];
  readonly inBrowser?: boolean;
}

export interface PlanStep {
  /** Empty when an update names the step only by its `id`. */
  readonly text: string;
  /** Absent when an update leaves it as it was. */
  readonly status?: 'pending' | 'in_progress' | 'completed' | 'cancelled';
  readonly id?: string;
}

/** A to-do list in `steps`, or a proposal in `markdown`. */
export interface PlanAction {
  readonly kind: 'plan';
  readonly steps?: readonly PlanStep[];
  /** The steps are added to the list, or change those with the same `id`. Otherwise they replace it. */
  readonly merges?: boolean;
  /** The call reports the list and changes nothing. */
  readonly onlyReads?: boolean;
  readonly markdown?: string;
}

export interface DelegateAction {
  readonly kind: 'delegate';
  readonly title: string;
  readonly prompt?: string;
  /** The kind of subagent, or its name. */
  readonly agent?: string;
}

export interface Choice {
  readonly label: string;
  readonly description?: string;
  readonly preview?: string;
}

export interface Question {
  readonly text: string;
  readonly header?: string;
  /** More than one choice may be taken. */
  readonly multiple?: boolean;
  readonly choices: readonly Choice[];
}

export interface AskAction {
  readonly kind: 'ask';
  readonly questions: readonly Question[];
}

export type Purpose = 'check-task' | 'stop-task' | 'load-tools' | 'use-skill' | 'send-message' | 'start-plan';

export interface OtherAction {
  readonly kind: 'other';
  /** The MCP server that offers the tool. */
  readonly server?: string;
  /** The tool's name on that server, where the call's name holds more. */
  readonly tool?: string;
  /** The tool's name for people, which a row shows in place of the call's. */
  readonly title?: string;
  /** The call looks in on, or stops, work that runs in the background. */
  readonly managesTask?: boolean;
  /** What it is for, if it is one of the tools with which an agent runs its own work. */
  readonly purpose?: Purpose;
}

/** While a call's input streams, or if it lacks what its tool takes, a text that it should hold is empty. */
export type Action =
  | ReadAction
  | SearchAction
  | EditAction
  | ShellAction
  | WebAction
  | ComputerAction
  | PlanAction
  | DelegateAction
  | AskAction
  | OtherAction;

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

/** From `[x, y]` or `{ x, y }`. */
export function toPoint(value: unknown): Point | undefined {
  const [x, y] = (Array.isArray(value) ? value : [asFields(value).x, asFields(value).y]).map(asNumber);
  return x === undefined || y === undefined ? undefined : { x, y };
}

function toComputerStep(step: unknown): ComputerStep {
  const { does, target, text, at, to, direction, reframed } = asFields(step);
  return withoutGaps({
    does: oneOf(does, ...GESTURES) ?? 'other',
    target: asText(target),
    text: asText(text),
    at: toPoint(at),
    to: toPoint(to),
    direction: oneOf(direction, 'up', 'down', 'left', 'right'),
    reframed: flag(reframed),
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
    case 'computer':
      return { kind, steps: asList(fields.steps).map(toComputerStep), inBrowser: flag(fields.inBrowser) };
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
        title: text('title'),
        managesTask: flag(fields.managesTask),
        purpose: oneOf(fields.purpose, ...PURPOSES),
      };
  }
  return undefined;
}

/** Narrows an action from markup, a saved transcript or an app's own format. Nothing, for one of no known kind. */
export function toAction(value: unknown): Action | undefined {
  const action = withGaps(asFields(value));
  return action && withoutGaps(action);
}
