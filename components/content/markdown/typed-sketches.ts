import { typedParts } from '../../text/typed-text.js';
import { sketch, type Sketch } from '../sketch.js';
import { codeSketch, codeSpanSketch, linkSketch, overflowSketch, proseText } from './leaf-sketches.js';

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
