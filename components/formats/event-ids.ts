import { fingerprint } from '../text/fingerprint.js';

/** Names events that have no id after what came before them, so that a replay gives each the same name again. */
export class EventIds {
  #last = '';

  /** The event's own id, or else one made from its content and its place. */
  name(id: unknown, content: unknown): string {
    return (this.#last = typeof id === 'string' && id ? id : fingerprint(this.#last + JSON.stringify(content)));
  }

  restart(): void {
    this.#last = '';
  }
}
