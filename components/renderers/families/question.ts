import MessageCircleQuestion from 'lucide/dist/esm/icons/message-circle-question-mark.mjs';
import { textUnder } from '../../rows/file-changes.js';
import { asFields, asList } from '../../transcript/narrow.js';
import { familyOf } from '../../transcript/tool-names.js';
import type { ToolRenderer } from '../renderer.js';

export const question: ToolRenderer = {
  match: (name) => familyOf(name) === 'question',
  icon: MessageCircleQuestion,
  getSummary: (input) => textUnder(asList(asFields(input).questions)[0], ['question']) ?? '',
};
