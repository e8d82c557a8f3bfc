import { cssProperties } from '../../styles/dynamic-styles.js';

/** Gives the styles a copy of the text to grow by. WebKit does not draw `attr()` again when the attribute changes. */
export const sizedFor = (text: string): ReturnType<typeof cssProperties> =>
  cssProperties({ '--text': `"${CSS.escape(text.slice(0, 10_000))}"` });
