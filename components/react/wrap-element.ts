import { createComponent, type EventName } from '@lit/react';
import * as React from 'react';
import { countForms, inCamelCase, tagsByComponent, type Composed, type WrittenForm } from '../html/server-tag.js';
import { writeTag, type Surroundings } from '../html/server-writer.js';
import { SAVED_FORMAT } from '../model/saving.js';
import { asFields, isFields, type Fields } from '../text/narrow.js';
import { Transcript } from '../transcript/transcript.js';

const Around = React.createContext<Surroundings | undefined>(undefined);
const restored = new WeakMap<object, Transcript>();

/** A Server Component can only pass a transcript in its saved form. The components that get the same one share the run. */
function withTranscript(props: Fields): Fields {
  const saved = props.transcript;
  if (!isFields(saved) || saved.format !== SAVED_FORMAT) return props;
  let transcript = restored.get(saved);
  if (!transcript) {
    restored.set(saved, (transcript = new Transcript()));
    transcript.push(saved);
  }
  return { ...props, transcript };
}

/** What a Server Component passes arrives as lazy values, and React has no public way to read one that is ready. */
function loaded(value: unknown): unknown {
  const { _init: load, _payload: payload } = asFields(value);
  if (typeof load !== 'function') return value;
  try {
    return loaded((load as (payload: unknown) => unknown)(payload));
  } catch {
    return value;
  }
}

function composed(given: unknown): (Composed | string)[] {
  const node = loaded(given);
  if (typeof node === 'string' || typeof node === 'number') return [String(node)];
  if (Array.isArray(node)) return node.flatMap(composed);
  if (!React.isValidElement<Fields>(node)) return isFields(node) ? [{ props: {}, children: [] }] : [];
  const { props } = node;
  const type = loaded(node.type);
  if (type === React.Fragment) return composed(props.children);
  const tag = typeof type === 'string' ? type : tagsByComponent.get(type as object);
  return [{ tag, props: inCamelCase(props), children: tag ? composed(props.children) : [] }];
}

const neverChanges = (): (() => void) => () => undefined;

/** True on a server, and in a page while it takes over what a server wrote. */
const useIsFirstHtml = (): boolean =>
  React.useSyncExternalStore(
    neverChanges,
    () => false,
    () => true,
  );

function formElement({ attributes, html }: WrittenForm = { attributes: {}, html: '' }): React.ReactElement {
  const { class: className, hidden, ...others } = attributes;
  const content = { dangerouslySetInnerHTML: { __html: html }, suppressHydrationWarning: true };
  return React.createElement('div', { ...others, className, hidden: hidden !== undefined, ...content });
}

/** `@lit/react` keeps an element's own properties out of a server's HTML. Those in `serverAttributes` get past it. */
const react = {
  ...React,
  createElement: (tag: string, { serverAttributes, ...props }: Fields) =>
    React.createElement(tag, { ...props, ...asFields(serverAttributes) }),
} as unknown as typeof React;

/** A component that hands its props to the element as properties. On a server it writes the element's plain form. */
export function wrapElement<Component>(
  tagName: string,
  elementClass: new () => HTMLElement,
  displayName: string,
  events: Record<string, EventName>,
): Component {
  const element = createComponent({ react, tagName, elementClass, events, displayName }) as React.ElementType;
  const component = React.forwardRef<unknown, Fields>((given, ref) => {
    const props = withTranscript(given);
    const around = React.useContext(Around);
    const isFirstHtml = useIsFirstHtml();
    // The forms stay the same elements, so React never touches what the server wrote into them.
    const [first] = React.useState(() => {
      if (!isFirstHtml) return undefined;
      const written = writeTag?.({ tag: tagName, props, children: composed(props.children) }, around);
      return {
        written,
        forms: Array.from({ length: countForms(tagName) }, (_, at) => formElement(written?.forms[at])),
      };
    });
    if (props.dangerouslySetInnerHTML) return React.createElement(element, { ...props, ref });
    const [before, after] = first?.forms ?? [];
    const value = first?.written?.inside;
    const children = React.createElement(Around.Provider, { value }, before, props.children as React.ReactNode, after);
    return React.createElement(element, { ...props, serverAttributes: first?.written?.attributes, ref }, children);
  });
  component.displayName = displayName;
  tagsByComponent.set(component, tagName);
  return component as Component;
}
