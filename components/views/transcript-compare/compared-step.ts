import { ReactiveElement } from 'lit';
import { property } from 'lit/decorators.js';
import { Place, placeOf } from '../../context/place.js';
import { documentScope, type Scope } from '../../context/scope.js';

/**
 * The root of one call in a comparison. The steps of a run share a scope, so that the two runs may use the same ids, and
 * a call that the reader opened is still open when it is drawn again.
 *
 * @internal
 */
export class ComparedStep extends ReactiveElement {
  /** Set once, before it connects. */
  @property({ attribute: false }) scope: Scope = documentScope;
  @property({ attribute: false }) cwd = '';

  override connectedCallback(): void {
    if (!placeOf(this))
      new Place(this, {
        provides: true,
        scope: this.scope,
        overrides: () => ({ cwd: this.cwd, readOnly: true }),
      });
    super.connectedCallback();
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}
