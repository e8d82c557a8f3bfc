/** How far beyond the screen, or a scroller's edge, an element counts as near. */
const MARGIN = '800px';

const listeners = new WeakMap<Element, (isNear: boolean) => void>();
let observer: IntersectionObserver | undefined;

function tell(entries: IntersectionObserverEntry[]): void {
  for (const { target, isIntersecting } of entries) listeners.get(target)?.(isIntersecting);
}

/** Tells `listener` whether an element is near the screen: soon, and then at each change. Returns the function that ends it. */
export function watchNearness(element: Element, listener: (isNear: boolean) => void): () => void {
  const options = { rootMargin: MARGIN, scrollMargin: MARGIN };
  observer ??= new IntersectionObserver(tell, options);
  listeners.set(element, listener);
  observer.observe(element);
  return () => {
    listeners.delete(element);
    observer?.unobserve(element);
  };
}
