import {
  Comment,
  defineComponent,
  Fragment,
  getCurrentInstance,
  h,
  inject,
  isVNode,
  provide,
  shallowRef,
  ssrContextKey,
  Text,
  toRaw,
  watchPostEffect,
  type HTMLAttributes,
  type InjectionKey,
  type PublicProps,
  type Slots,
  type VNode,
} from 'vue';
import { DEFER_HYDRATION } from '../context/deferring.js';
import { countForms, inCamelCase, tagsByComponent, type Composed, type WrittenForm } from '../html/server-tag.js';
import { writeTag, type Surroundings } from '../html/server-writer.js';

/** How a template sees an element, as a bare tag or as a component. */
export type Tag<Element, Props> = new () => {
  $props: Props & Omit<HTMLAttributes, keyof Props> & PublicProps;
  $el: Element;
};

/** A component fills it in while it renders, which is before its children do. */
const AROUND: InjectionKey<{ value?: Surroundings | undefined }> = Symbol('tool-blocks surroundings');

function composed(node: unknown): (Composed | string)[] {
  if (typeof node === 'string' || typeof node === 'number') return [String(node)];
  if (Array.isArray(node)) return node.flatMap(composed);
  if (!isVNode(node) || node.type === Comment) return [];
  const { type, props, children } = node;
  if (type === Fragment || type === Text) return composed(children);
  const tag = typeof type === 'string' ? type : tagsByComponent.get(type as object);
  const held = tag && ((children as Slots | null)?.default?.() ?? children);
  return [{ tag, props: inCamelCase(props ?? {}), children: tag ? composed(held) : [] }];
}

const formNode = (form: WrittenForm | undefined): VNode =>
  h('div', form && { ...form.attributes, innerHTML: form.html });

/**
 * A component that hands its props to the element as properties. It does so after mounting, so that a server writes no
 * object as an attribute and the feed adds no children to markup that is still to be hydrated. On a server it writes
 * the element's plain form.
 */
export function wrapElement<Element, Props>(
  tag: string,
  types: Record<string, BooleanConstructor | null>,
): Tag<Element, Props> {
  const component = defineComponent(
    (props: Record<string, unknown>, { slots, attrs }) => {
      const element = shallowRef<HTMLElement & Record<string, unknown>>();
      const assigned: Record<string, unknown> = {};
      watchPostEffect(() => {
        if (!element.value) return;
        for (const name of Object.keys(types)) {
          // A reactive proxy cannot reach the private fields of a Transcript.
          const value = toRaw(props[name]);
          // Only changes are written, so that the reader's own settings outlast an unrelated update.
          if (value !== assigned[name]) element.value[name] = assigned[name] = value;
        }
        element.value.removeAttribute(DEFER_HYDRATION);
      });
      const isOnServer = inject(ssrContextKey, null) !== null;
      // A component that is being hydrated has its node before it has rendered.
      const formCount = isOnServer || getCurrentInstance()?.vnode.el ? countForms(tag) : 0;
      const around = inject(AROUND, {});
      const inside: typeof around = {};
      if (isOnServer) provide(AROUND, inside);
      return () => {
        const children = slots.default?.() ?? [];
        const own = (): Composed => ({
          tag,
          props: { ...attrs, ...props, transcript: toRaw(props.transcript) },
          children: composed(children),
        });
        const written = isOnServer ? writeTag?.(own(), around.value) : undefined;
        inside.value = written?.inside;
        const forms = Array.from({ length: formCount }, (_, at) => formNode(written?.forms[at]));
        // In a fragment, a child of the app's is never patched onto a form.
        const content = forms.length ? [forms[0], h(Fragment, children), ...forms.slice(1)] : children;
        return h(tag, { ...written?.attributes, ref: element }, content);
      };
    },
    {
      name: tag,
      props: Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type, default: undefined }])),
    },
  );
  tagsByComponent.set(component, tag);
  return component as unknown as Tag<Element, Props>;
}
