// The analyzer's own types leave out its programmatic API.
declare module '@custom-elements-manifest/analyzer/index.js' {
  /** The version of TypeScript whose syntax trees the analyzer reads. */
  export { default as ts } from 'typescript';
}

declare module '@custom-elements-manifest/analyzer/src/create.js' {
  import type { Package } from 'custom-elements-manifest';
  export function create(options: { modules: unknown[] }): Package;
}
