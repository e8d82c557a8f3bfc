import { Transcript } from '../../components/headless.js';
import { call, prompt, result, say } from './events.js';

export const awkward = [
  prompt('</script><!--<script>'),
  say('    indented code\n\n</transcript-message> &amp;'),
  call('"a"', 'Bash', { command: '</tool-call>' }),
  result('"a"', '\n  </tool-result>\r\n\ttabbed  '),
  call('b', 'Tool', 'not JSON'),
  call('never'),
];

export function saved(items, rest = {}) {
  const transcript = new Transcript();
  const withIds = items.map((item, index) => ({ id: `i${index}`, ...item }));
  transcript.push({ format: 'tool-blocks', version: 1, items: withIds, ...rest });
  return transcript;
}

/** A run with every kind of item and action, and `text` wherever a source can put text. */
export function runFilledWith(text) {
  const source = { type: 'source', url: `https://example.org/${text}`, title: text, text };
  const blocks = [
    { type: 'text', text },
    source,
    { type: 'data', value: { [text]: text } },
    { type: 'media', kind: 'image', url: `https://example.org/${text}`, name: text },
  ];
  const actions = [
    { kind: 'read', path: text },
    { kind: 'search', query: text, path: text },
    { kind: 'edit', files: [{ path: text, from: text, change: 'moved', diffs: [{ before: 'old', after: text }] }] },
    { kind: 'shell', command: text, description: text, language: text },
    { kind: 'web', url: text },
    { kind: 'plan', steps: [{ text, status: 'pending' }] },
    { kind: 'plan', markdown: text },
    { kind: 'delegate', title: text, prompt: text, agent: text },
    { kind: 'ask', questions: [{ text, choices: [{ label: text, description: text }] }] },
    { kind: 'other', server: text },
  ];
  const answer = { kind: 'message', from: 'assistant', text };
  const calls = actions.map((action, index) => ({
    kind: 'call',
    id: `${text}${index}`,
    name: text,
    input: { [text]: text },
    action,
    status: 'done',
    result: { content: blocks, details: { stderr: text } },
    items: action.kind === 'delegate' ? [{ ...answer, id: 'inner' }] : [],
  }));
  const approval = { requestId: 'r', decision: 'deny', reason: text };
  return saved([
    { kind: 'activity', rewound: true, title: text, items: [{ ...answer, id: 'rewound' }] },
    { kind: 'message', from: 'user', text, attachments: blocks, startedAt: 1e12 },
    { kind: 'thinking', text },
    ...calls,
    { kind: 'call', name: 'Try', input: text, status: 'error', result: { content: text, error: true } },
    { kind: 'call', name: 'Refuse', status: 'denied', approval },
    { kind: 'result', callId: `no ${text}`, result: { content: text } },
    { kind: 'notice', topic: 'agent-message', sender: text, text },
    { kind: 'data', label: text, value: text },
    { ...answer, attachments: [{ ...source, citedAt: [text.length] }] },
    { kind: 'message', from: 'assistant', text: 'The end' },
  ]);
}
