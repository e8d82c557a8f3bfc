/** What Gemini CLI's tools mean, where their names and arguments do not already say. */
import { Arguments } from '../../actions/arguments.js';
import { askAction } from '../../actions/ask.js';
import { editAction } from '../../actions/edit.js';
import { asStepStatus } from '../../actions/plan.js';
import type { Action } from '../../model/action.js';
import { asFields, asList, asNumber, asText, textUnder, withoutGaps, type Fields } from '../../text/narrow.js';

/** Any other is an extension's or an MCP server's, which older versions do not mark. */
const PLAINLY_NAMED = new Set(
  'run_shell_command write_file glob grep_search search_file_content list_directory google_web_search write_todos'.split(
    ' ',
  ),
);

/** Older versions offer each built-in subagent as a tool of its own. */
const SUBAGENTS = new Set([
  'invoke_agent',
  'delegate_to_agent',
  'codebase_investigator',
  'cli_help',
  'generalist',
  'browser_agent',
]);

function readAction(args: Fields): Action {
  // `offset` counts from 0.
  const first = asNumber(args.start_line) ?? (asNumber(args.offset) ?? 0) + 1;
  const limit = asNumber(args.limit);
  const last = asNumber(args.end_line) ?? (limit && first + limit - 1);
  const range = first > 1 || last ? withoutGaps({ first, last }) : undefined;
  return { kind: 'read', path: textUnder(args, ['file_path', 'absolute_path', 'path']) ?? '', range };
}

export function delegateAction(name: string, args: Fields): Action {
  const prompt = textUnder(args, ['prompt', 'objective', 'request', 'question', 'task', 'query']);
  const agent = asText(args.agent_name) ?? name;
  return { kind: 'delegate', title: prompt?.trim().split('\n', 1)[0] ?? agent, prompt, agent };
}

/** A new task gets its id from the answer. */
export function trackerAction(args: Fields, id = asText(args.id)): Action {
  const status =
    args.status === 'closed'
      ? 'completed'
      : (asStepStatus(args.status) ?? ('id' in args && !args.status ? undefined : 'pending'));
  return { kind: 'plan', merges: true, steps: [withoutGaps({ text: asText(args.title) ?? '', status, id })] };
}

export function actionOfTool(name: string, input: unknown): Action | undefined {
  const args = asFields(input);
  if (SUBAGENTS.has(name)) return delegateAction(name, args);
  switch (name) {
    case 'read_file':
      return readAction(args);
    case 'read_many_files':
      return {
        kind: 'read',
        path: asList(args.paths ?? args.include)
          .filter((path) => typeof path === 'string')
          .join(', '),
      };
    case 'replace':
      return editAction(new Arguments(input), undefined);
    case 'web_fetch':
      return {
        kind: 'web',
        url: asText(args.url) ?? /https?:\/\/[^\s"'<>]*[^\s"'<>.,;:)]/.exec(asText(args.prompt) ?? '')?.[0],
      };
    case 'ask_user':
      return askAction(new Arguments(input));
    case 'tracker_create_task':
    case 'tracker_update_task':
      return trackerAction(args);
    case 'list_background_processes':
    case 'read_background_output':
      return { kind: 'other', managesTask: true, purpose: 'check-task' };
  }
  const [, server, tool] = /^mcp_([^_]+)_(.+)$/.exec(name) ?? /^(.+?)__(.+)$/.exec(name) ?? [];
  return PLAINLY_NAMED.has(name) ? undefined : { kind: 'other', server, tool };
}
