import { defineComponent, h, shallowRef, toRaw, watchPostEffect, type HTMLAttributes, type PublicProps } from 'vue';

/** How a template sees an element, as a bare tag or as a component. */
export type Tag<Element, Props> = new () => {
  $props: Props & Omit<HTMLAttributes, keyof Props> & PublicProps;
  $el: Element;
};

/**
 * A component that hands its props to the element as properties. It does so after mounting, so that a server writes no
 * object as an attribute and the feed adds no children to markup that is still to be hydrated.
 */
export function wrapElement<Element, Props>(
  tag: string,
  types: Record<string, BooleanConstructor | null>,
): Tag<Element, Props> {
  const component = defineComponent(
    (props: Record<string, unknown>, { slots }) => {
      const element = shallowRef<Record<string, unknown>>();
      const assigned: Record<string, unknown> = {};
      watchPostEffect(() => {
        if (!element.value) return;
        for (const name of Object.keys(types)) {
          // A reactive proxy cannot reach the private fields of a Transcript.
          const value = toRaw(props[name]);
          // Only changes are written, so that the reader's own settings outlast an unrelated update.
          if (value !== assigned[name]) element.value[name] = assigned[name] = value;
        }
      });
      return () => h(tag, { ref: element }, slots.default?.());
    },
    {
      name: tag,
      props: Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type, default: undefined }])),
    },
  );
  return component as unknown as Tag<Element, Props>;
}
