/** Names come from wire data, so only this many are kept. */
const MOST = 500;

/** For a function of a name that a source repeats in event after event, such as a tool's or a field's. */
export function memoized<Value>(compute: (name: string) => Value): (name: string) => Value {
  const known = new Map<string, Value>();
  return (name) => {
    if (known.size > MOST) known.clear();
    if (!known.has(name)) known.set(name, compute(name));
    return known.get(name) as Value;
  };
}
