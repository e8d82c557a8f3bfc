/** What the boxes where a message is written share: their height, and what a key means. */
import { cssProperties } from '../../styles/dynamic-styles.js';

/** Gives the styles a copy of the text to grow by. WebKit does not draw `attr()` again when the attribute changes. */
export const sizedFor = (text: string): ReturnType<typeof cssProperties> =>
  cssProperties({ '--text': `"${CSS.escape(text.slice(0, 10_000))}"` });

/** Safari sends the key that ends a composition after `compositionend`, marked only by its code. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/** A keyboard on the screen has no Shift+Enter, so its Enter must make the new line. */
export const hasScreenKeyboard = (): boolean => matchMedia('(pointer: coarse)').matches;

export const isSendKey = ({ key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean =>
  key === 'Enter' && !shiftKey && !altKey && (ctrlKey || metaKey || !hasScreenKeyboard());
