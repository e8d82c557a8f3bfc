/** Answers and prompts, drawn from the sketches that the elements draw. */
import type { Links } from 'marked';
import type { MarkdownOptions } from '../content/markdown/markdown-view.js';
import { proseText, typedSketches } from '../content/markdown/leaf-sketches.js';
import { MarkdownReader } from '../content/markdown/markdown-reader.js';
import { sketch, type ElementSketch, type Sketch } from '../content/sketch.js';
import { withCitations } from '../queries/markdown/citations.js';
import { withoutEscapes } from '../text/ansi.js';
import type { PlainSetting } from './form.js';

/** In a page, reading more than this in one task would be felt. A longer text stands as it was written. */
const LONGEST_READ_IN_PAGE = 16_000;

function readWhole(text: string, options: MarkdownOptions, links = Object.create(null) as Links): Sketch[] {
  const { sources = [], cwd, pathLinks, isWebPage } = options;
  const reader = new MarkdownReader({ links, sources, files: { cwd, pathLinks, isWebPage } });
  reader.append(text);
  while (reader.step(false));
  // A link was used before its definition had been read.
  return reader.references.missed ? readWhole(text, options, links) : reader.sketches;
}

const isPayload = ({ tag }: ElementSketch): boolean => tag.includes('-');

/** The app's own drawings of fences and formulas need script, so those show as they were written. */
function plainSketch(drawn: Sketch, setting: PlainSetting): Sketch {
  if (typeof drawn === 'string') return drawn;
  if (isPayload(drawn)) return setting.payloads()?.plainPayload(drawn, setting) ?? '';
  return { ...drawn, takeover: undefined, children: drawn.children?.map((child) => plainSketch(child, setting)) };
}

function blocksOf(content: string, options: MarkdownOptions, { reader }: PlainSetting): Sketch[] {
  if (options.plain) return typedSketches(withoutEscapes(content));
  if (reader && content.length > LONGEST_READ_IN_PAGE) return [sketch('p', [proseText(withoutEscapes(content))])];
  return readWhole(withoutEscapes(withCitations(content, options.sources ?? [])).replace(/^\ufeff/, ''), options);
}

export function plainProse(content: string, setting: PlainSetting, options: MarkdownOptions = {}): Sketch {
  const blocks = blocksOf(content, { ...setting.view, ...options }, setting);
  return sketch(
    'div',
    blocks.map((block) => plainSketch(block, setting)),
    'markdown',
  );
}
