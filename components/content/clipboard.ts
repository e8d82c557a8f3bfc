/** The way to copy where there is no Clipboard API, as on a plain-HTTP page. Safari needs something to be selected. */
function copyBySelection(text: string, parent: ParentNode): boolean {
  const field = Object.assign(document.createElement('textarea'), { value: ' ', readOnly: true });
  field.style.cssText = 'position:fixed;top:0;opacity:0';
  // The field's own value would lose its carriage returns.
  field.addEventListener('copy', (event) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopPropagation();
  });
  parent.append(field);
  field.focus({ preventScroll: true });
  field.select();
  const isCopied = document.execCommand('copy');
  field.remove();
  return isCopied;
}

/** Copies in answer to a press of `button`, which keeps the focus. Says whether it could. */
export async function copyText(text: string, button: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const isCopied = copyBySelection(text, button.parentNode ?? document.body);
    button.focus({ preventScroll: true });
    return isCopied;
  }
}
