import Bot from 'lucide/dist/esm/icons/bot.mjs';
import { textUnder } from '../../rows/file-changes.js';
import { familyOf } from '../../transcript/tool-names.js';
import type { ToolRenderer } from '../renderer.js';

export const agent: ToolRenderer = {
  match: (name) => familyOf(name) === 'agent',
  icon: Bot,
  getSummary: (input) => textUnder(input, ['description', 'name']) ?? '',
  getFigures({ input, callCount: count }, { words }) {
    const texts = [textUnder(input, ['subagent_type']), count ? words.say('countCalls', { count }) : undefined];
    return texts.flatMap((text) => (text ? [{ text }] : []));
  },
};
