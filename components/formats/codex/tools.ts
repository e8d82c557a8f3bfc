/** What the tools that Codex gives its model mean. */
import { actionOf } from '../../actions/derive.js';
import { filesInPatch } from '../../actions/patch.js';
import type { Action } from '../../model/action.js';
import { asFields, asList, asText, parseJson } from '../../text/narrow.js';
import { commandIn } from './commands.js';
import { wordsIn } from './spelling.js';

const SHELLS = ['shell', 'shell_command', 'exec_command', 'local_shell', 'container.exec', 'unified_exec'];
const MANAGERS =
  /^(?:write_stdin|wait|(?:wait|close|resume|interrupt)_agent|list_agents|send_(?:input|message)|followup_task)$/;

/** `name` is a tool's, in either of Codex's spellings. */
export function managerAction(name: string): Action {
  const action = { kind: 'other', managesTask: true } as const;
  if (/^(?:wait|list)/.test(name)) return { ...action, purpose: 'check-task' };
  if (/^(?:close|interrupt)/.test(name)) return { ...action, purpose: 'stop-task' };
  return /^(?:send|followup)/.test(name) ? { ...action, purpose: 'send-message' } : action;
}

function shellAction(given: unknown): Action {
  const command = commandIn(given);
  // Older models apply a patch through the shell.
  const patch =
    asList(given)[0] === 'apply_patch' ? wordsIn(asList(given)[1]) : /^apply_patch\s*<</.test(command) && command;
  const files = patch ? filesInPatch(patch) : [];
  return files.length ? { kind: 'edit', files } : { kind: 'shell', command };
}

export function toolAction(name: string, input: unknown, namespace = ''): Action {
  const { cmd, command, path, message, task_name: task, agent_type: agent, server } = asFields(input);
  if (namespace.startsWith('mcp__'))
    return { kind: 'other', server: namespace.slice(5).replace(/__$/, ''), tool: name };
  if (SHELLS.includes(name)) return shellAction(cmd ?? command);
  if (MANAGERS.test(name)) return managerAction(name);
  if (name === 'exec' || name === 'js_repl') return { kind: 'shell', command: wordsIn(input), language: 'javascript' };
  if (name === 'view_image') return { kind: 'read', path: wordsIn(path) };
  if (name.includes('_mcp_resource')) return { kind: 'other', server: asText(server) };
  if (name !== 'spawn_agent') {
    const common = { request_user_input: 'AskUserQuestion', grep_files: 'grep' };
    return actionOf({ name: name === 'request_user_input' || name === 'grep_files' ? common[name] : name, input });
  }
  const prompt = asText(message);
  return {
    kind: 'delegate',
    title: asText(task) ?? prompt?.trim().split('\n', 1)[0] ?? '',
    prompt,
    agent: asText(agent),
  };
}

const STRING = /"(?:[^"\\]|\\.)*"/.source;
const TOOL_CALL = new RegExp(`${STRING}|\\btools\\.(\\w+)\\(`, 'g');
const NOT_JSON = new RegExp(`${STRING}|([A-Za-z_]\\w*)(?=\\s*:)|,(?=\\s*[}\\]])`, 'g');
const ARGUMENT = new RegExp(`^(?:${STRING}|[^"()])*(?=\\))`);

/** The tools that a script calls, each with its input where that is written out plainly. */
export function toolsInScript(script: string): { name: string; input: unknown }[] {
  return [...script.matchAll(TOOL_CALL)].flatMap(({ 0: opening, 1: name, index }) => {
    if (name === undefined) return [];
    const literal = ARGUMENT.exec(script.slice(index + opening.length))?.[0] ?? '';
    const json = literal.replace(NOT_JSON, (piece, key?: string) => (key ? `"${key}"` : piece === ',' ? '' : piece));
    return { name, input: parseJson(json) };
  });
}
