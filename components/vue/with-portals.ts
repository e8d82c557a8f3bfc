import {
  Comment,
  defineComponent,
  Fragment,
  h,
  isVNode,
  onMounted,
  onUnmounted,
  shallowRef,
  Teleport,
  type Component,
  type PropType,
  type Slot,
  type VNode,
} from 'vue';
import { tagsByComponent } from '../html/server-tag.js';
import type { Item } from '../model/items.js';
import { Portals, type HookName, type Portal, type SubjectOf } from '../views/transcript-feed/portals.js';

const SLOTS = {
  renderHeader: 'header',
  renderActions: 'actions',
  renderFooter: 'footer',
  renderCall: 'call',
  renderData: 'data',
} as const;

/** The feed's hooks, as scoped slots. One that draws nothing leaves its place as it is by default. */
export type FeedSlots = {
  [Name in HookName as (typeof SLOTS)[Name]]?: (props: { item: SubjectOf<Name> }) => unknown;
} & { default?: () => unknown };

export type WithPortals<Feed extends new () => object> = new () => InstanceType<Feed> & { $slots: FeedSlots };

/** A `v-if` that does not hold leaves a comment. */
function isContent(node: unknown): boolean {
  if (Array.isArray(node)) return node.some(isContent);
  if (!isVNode(node)) return Boolean(node);
  return node.type === Fragment ? isContent(node.children) : node.type !== Comment;
}

function contentOf(slot: Slot | undefined, item: Item): VNode[] {
  try {
    return slot?.({ item }) ?? [];
  } catch {
    // The feed asks the same slot, reports what it throws and shows its default.
    return [];
  }
}

const Content = defineComponent({
  props: { portal: { type: Object as PropType<Portal>, required: true }, draw: Function as PropType<Slot> },
  emits: ['flip'],
  setup:
    (props, { emit }) =>
    () => {
      const { item, container, isFilled } = props.portal;
      const content = contentOf(props.draw, item);
      if (isContent(content) !== isFilled) queueMicrotask(() => emit('flip'));
      return isFilled ? h(Teleport, { to: container }, content) : null;
    },
});

/** The feed, with its scoped slots drawn in the app's own tree, where injections, state and error hooks reach them. */
export function withPortals<Feed extends new () => object>(feed: Feed): WithPortals<Feed> {
  const component = defineComponent(
    (_, { slots }) => {
      const portals = new Portals();
      const all = shallowRef(portals.getAll());
      const newHooks = (): [HookName, unknown][] =>
        (Object.keys(SLOTS) as HookName[]).map((name) => [
          name,
          portals.hookFor(name, (item) => isContent(slots[SLOTS[name]]?.({ item }))),
        ]);
      const hooks = shallowRef(newHooks());
      // The app's own state has filled a place, or emptied it. New hooks make the feed ask again.
      const onFlip = (): void => void (hooks.value = newHooks());
      onMounted(() => onUnmounted(portals.subscribe(() => (all.value = portals.getAll()))));
      return () =>
        h(feed as Component, Object.fromEntries(hooks.value.filter(([name]) => slots[SLOTS[name]])), () => [
          slots.default?.(),
          all.value.map((portal) => h(Content, { key: portal.key, portal, draw: slots[SLOTS[portal.hook]], onFlip })),
        ]);
    },
    { name: 'TranscriptFeed' },
  );
  tagsByComponent.set(component, 'transcript-feed');
  return component as unknown as WithPortals<Feed>;
}
