import { wordsFor } from '../language/words.js';
import { changedFiles } from '../queries/changed-files.js';
import { redact, type RedactOptions } from '../queries/redaction/redact.js';
import type { Transcript } from '../transcript/transcript.js';
import { paragraph, type Block } from './blocks/block.js';
import { blocksOfRows, changesLine, fileLine, type Setting } from './blocks/rows.js';
import { problemLines } from './problems.js';
import { rowsOf, shownRun } from './shown-run.js';
import { lineSpans, writeMarkdown } from './write-markdown.js';

export interface MarkdownOptions {
  /** What looks secret is masked unless this is `false`. It may be the options of `redact`. */
  readonly redact?: boolean | RedactOptions | undefined;
  /** The language of our own words: `en`, which is the default, `zh`, or one that is registered. Any other throws. */
  readonly lang?: string | undefined;
}

function problemBlocks(run: Transcript, { words }: Setting): Block[] {
  const { general, skipped, heading, isOpen } = problemLines(run.problems, words);
  const list: Block = { type: 'list', items: skipped.map((text) => ({ blocks: [paragraph(text)] })) };
  const section: Block = { type: 'section', line: { label: heading }, open: isOpen, blocks: [list] };
  return [...(skipped.length ? [section] : []), ...general.map((text) => paragraph(text))];
}

function changedFileBlocks(run: Transcript, setting: Setting): Block[] {
  const files = changedFiles(run);
  if (files.length === 0) return [];
  const items = files.map((file) => ({ blocks: [paragraph(...lineSpans(fileLine(file, setting)))] }));
  return [{ type: 'rule' }, paragraph(...lineSpans(changesLine(files, setting.words))), { type: 'list', items }];
}

/** The run as GitHub's Markdown: prompts, answers, calls folded in `<details>`, and last the files that it changed. */
export function toMarkdown(transcript: Transcript, { redact: masking, lang }: MarkdownOptions = {}): string {
  const words = wordsFor(lang);
  const options = typeof masking === 'object' ? { ...masking } : {};
  const run = shownRun(masking === false ? transcript : redact(transcript, options).transcript);
  const setting: Setting = { cwd: run.cwd, words };
  const blocks = blocksOfRows(rowsOf(run), setting);
  return `${writeMarkdown([...problemBlocks(run, setting), ...blocks, ...changedFileBlocks(run, setting)])}\n`;
}
