import { noChange } from 'lit';
import { Directive, directive, type ElementPart } from 'lit/directive.js';

type Properties = Readonly<Record<string, string>>;

class CssProperties extends Directive {
  render(_properties: Properties): unknown {
    return noChange;
  }

  override update({ element }: ElementPart, [properties]: [Properties]): unknown {
    for (const [name, value] of Object.entries(properties)) (element as HTMLElement).style.setProperty(name, value);
    return noChange;
  }
}

/** Sets styles on an element. Lit's `styleMap` first writes the style attribute, which a Content-Security-Policy forbids. */
export const cssProperties = directive(CssProperties);
