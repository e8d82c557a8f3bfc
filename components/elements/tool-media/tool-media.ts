import { property } from 'lit/decorators.js';
import { Place } from '../../context/place.js';
import { baseStyles } from '../../styles/base.styles.js';
import type { MediaBlock } from '../../transcript/items.js';
import { DetailedElement } from '../detailed-element.js';
import type { MediaView } from './media-view.js';

/**
 * An image, a sound, a video or a document from an untrusted source. A remote one is a placeholder that names its
 * host, until it is clicked or the root has `remote-media`.
 *
 * @internal
 * @tagname tool-media
 */
export class ToolMedia extends DetailedElement {
  static override styles = baseStyles;

  @property({ attribute: false }) block?: MediaBlock;

  readonly #place = new Place(this);
  #view?: MediaView;

  protected override render(): unknown {
    return this.withDetails(
      ({ MediaView }) => (this.#view ??= new MediaView(this, this.#place)).render(),
      this.block?.name,
    );
  }
}
