import Globe from 'lucide/dist/esm/icons/globe.mjs';
import { textUnder } from '../../rows/file-changes.js';
import type { ContentBlock, SourceBlock } from '../../transcript/items.js';
import { asList, parseJson } from '../../transcript/narrow.js';
import { familyOf } from '../../transcript/tool-names.js';
import { attachmentsOf, hasSucceeded, resultTextOf } from '../outcome.js';
import { hostOf } from '../paths.js';
import type { ToolRenderer } from '../renderer.js';

const HEADING = /^Web search results for query: .*\n*/;
const REMINDER = /\nREMINDER: You MUST include the sources.*\s*$/;

function sourcesIn(json: string): SourceBlock[] | undefined {
  const sources = asList(parseJson(json)).map((link): SourceBlock => ({
    type: 'source',
    url: textUnder(link, ['url']),
    title: textUnder(link, ['title']),
    text: textUnder(link, ['snippet', 'description']),
  }));
  return json === '[]' || (sources.length && sources.every(({ url }) => url)) ? sources : undefined;
}

/** Claude Code's answer is prose with lines of `Links: [JSON]` in it. */
export function findingsIn(text: string): ContentBlock[] {
  return text
    .replace(HEADING, '')
    .replace(REMINDER, '')
    .split(/^Links: (\[.*\])$/m)
    .flatMap((part): ContentBlock[] => sourcesIn(part) ?? [{ type: 'text', text: part }]);
}

export const webSearch: ToolRenderer = {
  match: (name) => familyOf(name) === 'web-search',
  icon: Globe,
  getSummary: (input) => textUnder(input, ['query']) ?? '',
  getFigures(call, { words }) {
    const blocks = hasSucceeded(call) ? [...findingsIn(resultTextOf(call)), ...attachmentsOf(call)] : [];
    const count = blocks.filter(({ type }) => type === 'source').length;
    return count ? [{ text: words.say('countSources', { count }) }] : [];
  },
};

export const webFetch: ToolRenderer = {
  match: (name) => familyOf(name) === 'web-fetch',
  icon: Globe,
  getSummary: (input) => hostOf(textUnder(input, ['url']) ?? ''),
};
