/** JSON Patch (RFC 6902), on copies: a value that an item has held is never altered. */
import { asFields, asList, asText, isFields } from '../../text/narrow.js';
import { isSameValue } from '../../text/same-value.js';

type Edit = 'add' | 'replace' | 'remove';

const stepsOf = (pointer: unknown): string[] =>
  (asText(pointer) ?? '/')
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));

function childOf(value: unknown, step: string): unknown {
  if (typeof value !== 'object' || !value || !Object.hasOwn(value, step))
    throw new RangeError(`Nothing is at "${step}".`);
  return Reflect.get(value, step);
}

const valueAt = (root: unknown, pointer: unknown): unknown => stepsOf(pointer).reduce(childOf, root);

function edited(root: unknown, [step, ...rest]: readonly string[], edit: Edit, value?: unknown): unknown {
  if (step === undefined) return value;
  if (rest.length) return edited(root, [step], 'replace', edited(childOf(root, step), rest, edit, value));
  if (edit !== 'add') childOf(root, step);
  if (isFields(root))
    return edit === 'remove'
      ? Object.fromEntries(Object.entries(root).filter(([key]) => key !== step))
      : { ...root, [step]: value };
  const list = asList(root);
  const index = step === '-' ? list.length : Number(step);
  if (list !== root || !(index >= 0 && index <= list.length)) throw new RangeError(`Nothing can go at "${step}".`);
  return list.toSpliced(index, edit === 'add' ? 0 : 1, ...(edit === 'remove' ? [] : [value]));
}

function applied(root: unknown, operation: unknown): unknown {
  const { op, path, from, value } = asFields(operation);
  if (op === 'add' || op === 'replace' || op === 'remove') return edited(root, stepsOf(path), op, value);
  if (op === 'copy' || op === 'move')
    return edited(
      op === 'move' ? edited(root, stepsOf(from), 'remove') : root,
      stepsOf(path),
      'add',
      valueAt(root, from),
    );
  if (op !== 'test' || !isSameValue(valueAt(root, path), value))
    throw new RangeError(`The patch's "${String(op)}" failed.`);
  return root;
}

/** Throws if any operation does not fit. */
export const patched = (value: unknown, patch: unknown): unknown => asList(patch).reduce(applied, value);
