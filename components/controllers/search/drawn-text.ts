/** The text that a reader sees of what a block holds, worked out without drawing it. */
import type { Links } from 'marked';
import { MarkdownReader } from '../../content/markdown/markdown-reader.js';
import type { Sketch } from '../../content/sketch.js';
import type { Action, FileDiff } from '../../model/action.js';
import { withoutEscapes } from '../../text/ansi.js';
import { asText } from '../../text/narrow.js';

const MAY_HAVE_MARKUP = /[*_`~[<&\\#|>$\n]|^\s*[-+\d]/;
const BLOCKS = /^(p|li|h\d|td|th|div|pre|br|tool-code)$/;

function textOfSketch(drawn: Sketch): string {
  if (typeof drawn === 'string') return drawn;
  const text = asText(drawn.properties?.content) ?? drawn.children?.map(textOfSketch).join('') ?? '';
  return BLOCKS.test(drawn.tag) ? `\n${text}\n` : text;
}

/** It yields now and then, so that a long text can be read over several tasks. */
export function* textOfMarkdown(source: string): Generator<void, string> {
  if (!MAY_HAVE_MARKUP.test(source)) return source;
  const reader = new MarkdownReader({ links: Object.create(null) as Links, sources: [] });
  reader.append(withoutEscapes(source));
  while (reader.step(false)) yield;
  return reader.sketches.map(textOfSketch).join('');
}

/** A line that a change leaves as it was is drawn once. */
function linesOfDiff(diff: FileDiff): string[] {
  if ('hunks' in diff) return diff.hunks.flatMap(({ lines }) => lines.map((line) => line.slice(1)));
  if (!diff.before) return [diff.after];
  const after = diff.after.split('\n');
  const kept = new Set(after);
  return [...diff.before.split('\n').filter((line) => !kept.has(line)), ...after];
}

/** The texts that an action holds, in lists of any depth. */
export function textsOfAction(action: Action): unknown {
  switch (action.kind) {
    case 'read':
      return action.path;
    case 'search':
      return [action.query, action.path];
    case 'edit':
      return action.files.map(({ path, from, diffs }) => [path, from, diffs.map(linesOfDiff)]);
    case 'shell':
      return [action.description, action.command];
    case 'web':
      return [action.url, action.query];
    case 'plan':
      return [action.markdown, action.steps?.map(({ text }) => text)];
    case 'delegate':
      return [action.title, action.prompt];
    case 'ask':
      return action.questions;
    case 'other':
      return undefined;
  }
}
