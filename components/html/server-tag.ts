/** What the React and Vue components share with the writer of their first HTML. This much is in a page's bundle too. */
import { PLAIN_TAGS } from '../plain/tags.js';
import type { Fields } from '../text/narrow.js';

/** A node of the app's tree, before it is rendered. */
export interface Composed {
  /** A component of the app's own has none, and nothing is known of what it will hold. */
  readonly tag?: string | undefined;
  readonly props: Fields;
  readonly children: readonly (Composed | string)[];
}

/** A template may give a prop under the name of its attribute. */
export const inCamelCase = (props: Fields): Fields =>
  Object.fromEntries(
    Object.entries(props).map(([name, value]) => [
      name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase()),
      value,
    ]),
  );

/** The tag that each of our components writes. */
export const tagsByComponent = new WeakMap<object, string>();

/** A `div` that stands in a tag. A page hydrates it as an empty one, and so leaves what the server wrote as it is. */
export interface WrittenForm {
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly html: string;
}

/** The first form stands before the tag's children, and a second after them. */
export function countForms(tag: string): number {
  if (tag === 'tool-call') return 2;
  // Their call draws them.
  if (tag === 'tool-result' || tag === 'tool-approval') return 0;
  return Number(tag === 'transcript-feed' || PLAIN_TAGS.includes(tag));
}
