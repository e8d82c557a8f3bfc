/**
 * The `defer-hydration` protocol. A server writes that attribute on a tag whose properties a framework will set later.
 * Until it is removed, the element draws nothing and has no shadow root, so its plain form stays in sight.
 */
export const DEFER_HYDRATION = 'defer-hydration';

interface Connectable extends HTMLElement {
  connectedCallback(): void;
  disconnectedCallback(): void;
}

const deferred = new WeakSet<Node>();
let observer: MutationObserver | undefined;

/** Call it before the class is defined. `onResume` is called once for all the elements that go live together. */
export function letDefer(element: CustomElementConstructor, onResume: () => void): void {
  const prototype = element.prototype as Connectable;
  const { connectedCallback, disconnectedCallback } = prototype;
  const resume = (records: MutationRecord[]): void => {
    for (const { target } of records)
      if (deferred.has(target) && target.isConnected) (target as Connectable).connectedCallback();
    onResume();
  };
  prototype.connectedCallback = function (this: Connectable): void {
    if (this.shadowRoot || !this.hasAttribute(DEFER_HYDRATION)) {
      deferred.delete(this);
      return connectedCallback.call(this);
    }
    deferred.add(this);
    (observer ??= new MutationObserver(resume)).observe(this, { attributeFilter: [DEFER_HYDRATION] });
  };
  prototype.disconnectedCallback = function (this: Connectable): void {
    if (!deferred.has(this)) disconnectedCallback.call(this);
  };
}
