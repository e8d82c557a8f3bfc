import type { PathTarget } from '../text/paths.js';
import type { ElementSketch, Sketch } from './sketch.js';

/** The reader asks the app to open a file. The path comes from the transcript, so check it before you do. */
export class OpenPathEvent extends CustomEvent<PathTarget> {
  constructor({ path, line }: PathTarget) {
    super('tb-open-path', { detail: line === undefined ? { path } : { path, line }, bubbles: true, composed: true });
  }

  get path(): string {
    return this.detail.path;
  }

  get line(): number | undefined {
    return this.detail.line;
  }
}

/** The listener for a press of a path. */
export const openPath =
  (target: PathTarget) =>
  (event: Event): void =>
    void event.currentTarget?.dispatchEvent(new OpenPathEvent(target));

function clickOnKey(event: KeyboardEvent): void {
  if (event.target !== event.currentTarget || (event.key !== 'Enter' && event.key !== ' ')) return;
  event.preventDefault();
  (event.currentTarget as HTMLElement).click();
}

/** A native button could not wrap with its sentence. */
export const pathLinkSketch = (target: PathTarget, children: Sketch[]): ElementSketch => ({
  tag: 'span',
  attributes: { role: 'button', tabindex: '0', part: 'path', class: 'file-link' },
  properties: { onclick: openPath(target), onkeydown: clickOnKey },
  children,
});

declare global {
  interface GlobalEventHandlersEventMap {
    'tb-open-path': OpenPathEvent;
  }
}
