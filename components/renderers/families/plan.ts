import ClipboardList from 'lucide/dist/esm/icons/clipboard-list.mjs';
import { textUnder } from '../../rows/file-changes.js';
import { familyOf } from '../../transcript/tool-names.js';
import type { ToolRenderer } from '../renderer.js';

export const planOf = (input: unknown): string | undefined => textUnder(input, ['plan']);

export const plan: ToolRenderer = {
  match: (name) => familyOf(name) === 'plan',
  icon: ClipboardList,
  getSummary: (input) => /[^\s#].*/.exec(planOf(input) ?? '')?.[0].replaceAll(/\*\*|`/g, '') ?? '',
};
