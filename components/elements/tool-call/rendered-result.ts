import type { RenderedCall } from '../../renderers/renderer.js';
import { textOf } from '../../model/content-blocks.js';
import type { Result } from '../../model/items.js';

type RenderedResult = NonNullable<RenderedCall['result']>;

const rendered = new WeakMap<Result, RenderedResult>();

/** The same object for as long as the result is the same, so that renderers can keep what they work out from it. */
export function renderedResult(result: Result): RenderedResult {
  let known = rendered.get(result);
  if (!known) rendered.set(result, (known = { ...result, text: textOf(result.content) }));
  return known;
}
