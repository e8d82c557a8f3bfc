// Icons are imported one by one: the package's index would load all of them wherever nothing shakes the tree.
declare module 'lucide/dist/esm/icons/*' {
  const shape: readonly (readonly [tag: string, attributes: Readonly<Record<string, string>>])[];
  export default shape;
}
