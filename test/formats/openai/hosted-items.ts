import type { ResponseOutputItem } from 'openai/resources/responses/responses';

const status = 'completed';
const picture = [{ type: 'media', kind: 'image', mediaType: 'image/png', data: 'iVBO' }];
const url = 'https://example.org/';

/** The items of each of OpenAI's own tools, and the row that they should give. */
export const HOSTED: { items: ResponseOutputItem[]; row: string; action: unknown; content: unknown }[] = [
  {
    items: [
      {
        type: 'web_search_call',
        id: 'ws',
        status,
        action: { type: 'search', query: 'fjords', sources: [{ type: 'url', url }] },
      },
    ],
    row: 'web_search done',
    action: { kind: 'web', query: 'fjords' },
    content: [{ type: 'source', url }],
  },
  {
    items: [
      { type: 'file_search_call', id: 'fs', status, queries: ['tax'], results: [{ filename: 'a.pdf', text: '25%' }] },
    ],
    row: 'file_search done',
    action: { kind: 'search', query: 'tax' },
    content: [{ type: 'source', title: 'a.pdf', text: '25%' }],
  },
  {
    items: [
      {
        type: 'code_interpreter_call',
        id: 'ci',
        status: 'failed',
        container_id: 'c',
        code: '1/0',
        outputs: [{ type: 'logs', logs: 'ZeroDivisionError' }],
      },
    ],
    row: 'code_interpreter error',
    action: { kind: 'shell', command: '1/0', language: 'python' },
    content: 'ZeroDivisionError',
  },
  {
    items: [{ type: 'image_generation_call', id: 'ig', status, result: 'iVBO' }],
    row: 'image_generation done',
    action: { kind: 'other' },
    content: picture,
  },
  {
    items: [
      { type: 'mcp_call', id: 'mc', name: 'read', server_label: 'wiki', arguments: '{"path":"a"}', error: 'Gone' },
    ],
    row: 'read error',
    action: { kind: 'other', server: 'wiki' },
    content: 'Gone',
  },
  {
    items: [
      {
        type: 'shell_call',
        id: 'sh',
        call_id: 'sh',
        status,
        environment: null,
        action: { commands: ['npm test'], max_output_length: null, timeout_ms: null },
      },
      {
        type: 'shell_call_output',
        id: 'sho',
        call_id: 'sh',
        status,
        max_output_length: null,
        output: [{ stdout: '1 failed', stderr: '', outcome: { type: 'exit', exit_code: 1 } }],
      },
    ],
    row: 'shell error',
    action: { kind: 'shell', command: 'npm test' },
    content: '1 failed',
  },
  {
    items: [
      {
        type: 'local_shell_call',
        id: 'ls',
        call_id: 'lsc',
        status,
        action: { type: 'exec', command: ['bash', '-lc', 'pwd'], env: {} },
      },
      { type: 'local_shell_call_output', id: 'lsc', output: '/shop' },
    ],
    row: 'local_shell done',
    action: { kind: 'shell', command: 'pwd' },
    content: '/shop',
  },
  {
    items: [
      {
        type: 'apply_patch_call',
        id: 'ap',
        call_id: 'ap',
        status,
        operation: { type: 'update_file', path: 'a.js', diff: '@@\n-a\n+b\n' },
      },
      { type: 'apply_patch_call_output', id: 'apo', call_id: 'ap', status },
    ],
    row: 'apply_patch done',
    action: { kind: 'edit', files: [{ path: 'a.js', change: 'changed', diffs: [{ before: 'a\n', after: 'b\n' }] }] },
    content: '',
  },
  {
    items: [
      {
        type: 'computer_call',
        id: 'cu',
        call_id: 'cu',
        status,
        pending_safety_checks: [],
        action: { type: 'screenshot' },
      },
      {
        type: 'computer_call_output',
        id: 'cuo',
        call_id: 'cu',
        status,
        output: { type: 'computer_screenshot', image_url: 'data:image/png;base64,iVBO' },
      },
    ],
    row: 'computer done',
    action: { kind: 'computer', steps: [{ does: 'screenshot' }] },
    content: picture,
  },
  {
    items: [
      { type: 'tool_search_call', id: 'ts', call_id: null, status, execution: 'server', arguments: { query: 'crm' } },
      { type: 'tool_search_output', id: 'tso', call_id: null, status, execution: 'server', tools: [] },
    ],
    row: 'tool_search done',
    action: { kind: 'other' },
    content: '',
  },
];
