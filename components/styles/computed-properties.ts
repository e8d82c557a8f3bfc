/** Typed custom properties, which let the styles work out what a plain `var()` cannot. Only script can declare them for shadow roots. */
const PROPERTIES: readonly PropertyDefinition[] = [
  // A length is inherited in pixels, so a font size in `em` applies once and not again at each level of nesting.
  { name: '--tool-blocks-font-size', syntax: '<length>', inherits: true, initialValue: '0px' },
  // It is given the colour scheme, or else `transparent`. A scheme is no valid value, and so gives the scheme's own ground.
  { name: '--tool-blocks-ground', syntax: 'transparent | canvas', inherits: false, initialValue: 'canvas' },
];

for (const property of typeof CSS === 'undefined' ? [] : PROPERTIES) {
  try {
    CSS.registerProperty(property);
  } catch {
    // Another copy of the library has registered it.
  }
}
