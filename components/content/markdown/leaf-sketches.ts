import { withoutCitations } from '../../queries/markdown/citations.js';
import { markDirectionControls } from '../../text/invisible.js';
import { typedParts } from '../../text/typed-text.js';
import { extensions } from '../extensions.js';
import { sketch, type ElementSketch, type Sketch } from '../sketch.js';

/** The smallest parts of an answer, which a typed prompt has as well: words, code, links and formulas. */

/** How much of a line too long to lay out shows until the reader opens it, in lines of a box. */
const OVERLONG_LINES = 10;

/** Right-to-left prose has a use for the other direction controls. An override only disguises a path or a command. */
export const proseText = (text: string): string =>
  text.includes('\u202e') || text.includes('\u202d') ? markDirectionControls(text) : text;

export const codeSpanSketch = (code: string): ElementSketch =>
  sketch('code', [markDirectionControls(withoutCitations(code))]);

export const linkSketch = (href: string, label: Sketch[], title?: string): ElementSketch => ({
  tag: 'a',
  // An app's own scheme would leave an empty tab behind.
  attributes: {
    href,
    title: title && markDirectionControls(title),
    target: /^(?:https?|mailto):/.test(href) ? '_blank' : undefined,
    rel: 'noopener noreferrer',
  },
  children: label.map((part) => (typeof part === 'string' ? markDirectionControls(part) : part)),
});

const boxSketch = (properties: Record<string, unknown>): ElementSketch => ({
  tag: 'tool-code',
  attributes: { exportparts: 'payload' },
  properties,
});

export function codeSketch(code: string, language: string, streaming = false): ElementSketch {
  const content = withoutCitations(code);
  const box = boxSketch({ content, language, streaming, header: true, wrap: false, maxLines: undefined });
  const name = /^\S*/.exec(language)?.[0].toLowerCase();
  const fence = streaming ? undefined : extensions.fences.findLast((each) => each.language === name);
  return fence ? { ...sketch('div', [box], 'fence'), takeover: { draw: fence.draw, source: content } } : box;
}

/** Text past a limit, in a box that draws only what is in view. */
export const overflowSketch = (text: string, streaming: boolean, clamped = false): ElementSketch =>
  boxSketch({
    content: withoutCitations(text),
    language: '',
    streaming,
    header: false,
    wrap: true,
    maxLines: clamped ? OVERLONG_LINES : undefined,
  });

/** A formula shows as it was written, unless it is complete and `tool-blocks/math` is loaded. */
export function texSketch(raw: string): ElementSketch {
  const written = withoutCitations(raw).trim();
  const draw = /.{3}(?:\$\$|\\[)\]])$/s.test(written) ? extensions.math : undefined;
  return {
    ...sketch('span', [markDirectionControls(written)], written[1] === '(' ? 'tex' : 'tex display'),
    takeover: draw && { draw, source: markDirectionControls(written.slice(2, -2)) },
  };
}

/** Past either limit, all of the text goes into a box that draws only what is in view. */
const MAX_CHARACTERS = 50_000;
const MAX_FENCES = 100;

/** A prompt as it was typed, with only its code and links marked up. */
export function typedSketches(text: string): Sketch[] {
  const parts = text.length > MAX_CHARACTERS ? undefined : typedParts(text);
  if (!parts || parts.filter(({ type }) => type === 'fence').length > MAX_FENCES) {
    return [overflowSketch(text, false, true)];
  }
  const blocks: Sketch[] = [];
  let spans: Sketch[] | undefined;
  for (const part of parts) {
    if (part.type === 'fence') {
      blocks.push(codeSketch(part.text, part.language));
      spans = undefined;
      continue;
    }
    if (!spans) blocks.push(sketch('p', (spans = [])));
    if (part.type === 'link') spans.push(linkSketch(part.href, [part.text]));
    else spans.push(part.type === 'code' ? codeSpanSketch(part.text) : proseText(part.text));
  }
  return blocks;
}
