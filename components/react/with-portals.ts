import {
  createElement,
  forwardRef,
  memo,
  useMemo,
  useState,
  useSyncExternalStore,
  type ForwardRefExoticComponent,
  type JSXElementConstructor,
  type ReactNode,
} from 'react';
import { createPortal } from 'react-dom';
import { tagsByComponent } from '../html/server-tag.js';
import type { Item } from '../model/items.js';
import { Portals, type HookName, type Portal, type SubjectOf } from '../views/transcript-feed/portals.js';
import type { RenderHook } from '../views/transcript-feed/own-content.js';

/** The feed's hooks, returning React nodes. `undefined`, `null` and `false` leave a place as it is by default. */
export type RenderProps = { [Name in HookName]?: ((item: SubjectOf<Name>) => ReactNode) | undefined };

export type WithPortals<Feed extends JSXElementConstructor<never>> = ForwardRefExoticComponent<
  (Feed extends JSXElementConstructor<infer Props> ? Omit<Props, HookName> : never) & RenderProps
>;

type Render = (item: Item) => ReactNode;
type Renders = Partial<Record<HookName, Render>>;

const isContent = (node: ReactNode): boolean => node !== undefined && node !== null && node !== false;

function useFeedHook(portals: Portals, name: HookName, render: Render | undefined): RenderHook<Item> | undefined {
  return useMemo(() => render && portals.hookFor(name, (item) => isContent(render(item))), [portals, name, render]);
}

const Content = memo(function Content({ portal, render }: { portal: Portal; render: Render | undefined }) {
  try {
    return createPortal(render?.(portal.item), portal.container);
  } catch {
    // The feed asks the same function, reports what it throws and shows its default.
    return null;
  }
});

function Contents({ portals, renders }: { portals: Portals; renders: Renders }): ReactNode {
  return useSyncExternalStore(portals.subscribe, portals.getAll, portals.getAll).map(
    (portal) => portal.isFilled && createElement(Content, { key: portal.key, portal, render: renders[portal.hook] }),
  );
}

/** The feed, with what its hooks return drawn in the app's own tree, where context, state and error boundaries reach it. */
export function withPortals<Feed extends JSXElementConstructor<never>>(feed: Feed): WithPortals<Feed> {
  const component = forwardRef<unknown, Renders & { children?: ReactNode }>(function TranscriptFeed(props, ref) {
    const [portals] = useState(() => new Portals());
    const hooks = {
      renderHeader: useFeedHook(portals, 'renderHeader', props.renderHeader),
      renderActions: useFeedHook(portals, 'renderActions', props.renderActions),
      renderFooter: useFeedHook(portals, 'renderFooter', props.renderFooter),
      renderCall: useFeedHook(portals, 'renderCall', props.renderCall),
      renderData: useFeedHook(portals, 'renderData', props.renderData),
    } satisfies Record<HookName, unknown>;
    const contents = createElement(Contents, { portals, renders: props });
    return createElement(
      feed as JSXElementConstructor<object>,
      { ...props, ...hooks, ref } as object,
      props.children,
      contents,
    );
  });
  tagsByComponent.set(component, 'transcript-feed');
  return component as unknown as WithPortals<Feed>;
}
