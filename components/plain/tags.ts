/** The elements that have a plain form. */
export const PLAIN_TAGS = [
  ...[
    'tool-call',
    'tool-result',
    'tool-approval',
    'transcript-message',
    'thinking-row',
    'diff-summary',
    'turn-summary',
  ],
  ...['turn-work', 'tool-group', 'context-group', 'edit-group', 'computer-group', 'subagent-activity', 'turn-actions'],
  ...['tool-markdown', 'tool-code', 'tool-terminal', 'tool-diff', 'tool-json', 'tool-media', 'tool-citation'],
];

/** How each element of a plain form names its tag, in HTML and in `themes/static.css`. */
export const shortName = (tag: string): string => tag.replace(/^(?:tool|transcript)-/, '');
