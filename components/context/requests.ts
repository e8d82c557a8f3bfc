/** The approvals under one root that wait for the reader. */
export class Requests {
  readonly waiting = new Set<Element>();
  onChange?: (approval: Element, isWaiting: boolean) => void;

  set(approval: Element, isWaiting: boolean): void {
    if (isWaiting === this.waiting.has(approval)) return;
    if (isWaiting) this.waiting.add(approval);
    else this.waiting.delete(approval);
    this.onChange?.(approval, isWaiting);
  }
}
