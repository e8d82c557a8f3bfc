import { mount, unmount, type Component } from 'svelte';
import type { Outlet } from 'tool-blocks';

const mounted = new WeakMap<Outlet, HTMLElement>();

/** For a feed's hook: mounts a component once in each place, and unmounts it when the place goes. */
export function mountAt<Props extends Record<string, unknown>>(
  outlet: Outlet,
  component: Component<Props>,
  props: Props,
): HTMLElement {
  let target = mounted.get(outlet);
  if (target) return target;
  mounted.set(outlet, (target = document.createElement('div')));
  const instance = mount(component, { target, props });
  outlet.signal.addEventListener('abort', () => void unmount(instance));
  return target;
}
