/** What a key means in a box where a message is written. */

/** Safari sends the key that ends a composition after `compositionend`, marked only by its code. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/** A keyboard on the screen has no Shift+Enter, so its Enter must make the new line. */
export const hasScreenKeyboard = (): boolean => matchMedia('(pointer: coarse)').matches;

export const isSendKey = ({ key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean =>
  key === 'Enter' && !shiftKey && !altKey && (ctrlKey || metaKey || !hasScreenKeyboard());
