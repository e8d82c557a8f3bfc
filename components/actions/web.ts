import type { WebAction } from '../model/action.js';
import type { ContentBlock, SourceBlock } from '../model/items.js';
import { asList, parseJson, textUnder } from '../text/narrow.js';
import type { Arguments } from './arguments.js';

export const webSearchAction = (args: Arguments): WebAction => ({ kind: 'web', query: args.text('query') });

export const webFetchAction = (args: Arguments): WebAction => ({ kind: 'web', url: args.text('url') });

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
