import { html, nothing, type TemplateResult } from 'lit';
import {
  AFTER_KEYS,
  BEFORE_KEYS,
  CONTENT_KEYS,
  diffsOf,
  PATH_KEYS,
  textUnder,
  type FileDiff,
} from '../../rows/file-changes.js';
import { asFields, asList } from '../../transcript/narrow.js';
import { isWrite, type Edit } from '../families/edit.js';
import type { DrawDetail } from '../renderer.js';
import { expectShape, otherArguments, spellingsUsed } from './arguments.js';
import { MAX_LINES, renderArguments, renderNote } from './blocks.js';
import { renderOutcome } from './draw-outcome.js';

/** These only repeat the diff to the model. */
const RECEIPT = /^(?:The file .{1,1000} has been updated|File created successfully at: |Applied \d+ edits? to )/;

export function renderDiff(diff: FileDiff, path: string): TemplateResult {
  return 'hunks' in diff
    ? html`<tool-diff exportparts="payload" path=${path} .hunks=${diff.hunks}></tool-diff>`
    : html`<tool-diff exportparts="payload" path=${path} .oldText=${diff.before} .newText=${diff.after}></tool-diff>`;
}

function hasOnlyText(edit: unknown): boolean {
  const fields = asFields(edit);
  return [...BEFORE_KEYS, ...AFTER_KEYS].every((key) => typeof (fields[key] ?? '') === 'string');
}

/** The change itself, and the arguments that qualify it. */
export function renderChange(call: Edit): TemplateResult {
  const { input } = call;
  const path = textUnder(input, PATH_KEYS) ?? '';
  const edits = asList(asFields(input).edits);
  const diffs = diffsOf(call);
  const [first] = diffs;
  const isPatch = first !== undefined && 'hunks' in first;
  expectShape(call, isPatch || (diffs.length >= Math.max(1, edits.length) && [input, ...edits].every(hasOnlyText)));
  const textKeys = [BEFORE_KEYS, isWrite(call) ? CONTENT_KEYS : AFTER_KEYS];
  const shown = edits.length ? ['edits'] : spellingsUsed(input, ...textKeys);
  const renderOthers = (edit: unknown): unknown =>
    renderArguments(otherArguments(edit, spellingsUsed(edit, ...textKeys)));
  const change =
    isWrite(call) && first && !isPatch && !first.before && edits.length === 0
      ? html`<tool-code
          exportparts="payload"
          path=${path}
          start-line="1"
          max-lines=${MAX_LINES}
          ?streaming=${call.status === 'streaming'}
          .content=${first.after}
        ></tool-code>`
      : diffs.map((diff, index) => [renderDiff(diff, path), isPatch ? nothing : renderOthers(edits[index])]);
  return html`${change}${renderArguments(otherArguments(input, [...shown, ...spellingsUsed(input, PATH_KEYS)]))}`;
}

export const editDetail: DrawDetail = (call, output, context) =>
  html`${renderChange(call)}
  ${renderOutcome(call, output, context, (text) => (RECEIPT.test(text) ? nothing : renderNote(text)))}`;
