import type { OtherAction, Purpose } from '../model/action.js';
import { drawnNumberAt } from '../text/digits.js';
import { asFields, asText, isFields, parseJson, textUnder } from '../text/narrow.js';
import { relativePath } from '../text/paths.js';
import { PATH_KEYS } from './arguments.js';

const TELLING_KEYS = ['command', 'query', 'q', 'pattern', 'url', 'title', 'summary', 'subject', 'name', 'description'];
/** How long to wait, or how much to take, says nothing of what a call is about. */
const PATIENCE = /timeout|_ms$|^max_/i;

/** By their exact names: an app's `send_message` is a tool of its own. */
const PURPOSE_OF = new Map<string, Purpose>([
  ['ToolSearch', 'load-tools'],
  ['tool_search_tool_bm25', 'load-tools'],
  ['tool_search_tool_regex', 'load-tools'],
  ['Skill', 'use-skill'],
  ['skill', 'use-skill'],
  ['activate_skill', 'use-skill'],
  ['SendMessage', 'send-message'],
  ['EnterPlanMode', 'start-plan'],
  ['TaskGet', 'check-task'],
]);

export function otherAction(name: string): OtherAction {
  const purpose = PURPOSE_OF.get(name);
  if (purpose) return { kind: 'other', purpose };
  const [prefix, server, ...tool] = name.split('__');
  const isMcp = prefix?.toLowerCase() === 'mcp' && server && tool.length;
  return isMcp ? { kind: 'other', server, tool: tool.join('__') } : { kind: 'other' };
}

/** The argument that best tells one call of an unknown tool from the next. */
export function tellingArgument(input: unknown, cwd?: string): string {
  const named = asText(input) ?? textUnder(input, TELLING_KEYS);
  if (named) return named;
  const path = textUnder(input, PATH_KEYS);
  if (path) return relativePath(path, cwd);
  const entries = Object.entries(asFields(input));
  const text = entries.find(([, value]) => typeof value === 'string' && /^\s*[^\s[{]/.test(value))?.[1];
  const [name] = entries.find(([key, value]) => typeof value === 'number' && !PATIENCE.test(key)) ?? [];
  return asText(text) ?? (name === undefined ? '' : `${name} ${drawnNumberAt(asFields(input), name)}`);
}

/** How many tools a search for tools asks for by name, as in `select:Read,Edit`. */
export const countSelectedTools = (input: unknown): number | undefined =>
  /^select:(.+)/.exec(textUnder(input, ['query']) ?? '')?.[1]?.split(',').length;

/** Such an input names a background task, and at most says how long to wait for it. */
export const isOnlyATaskId = (input: unknown): boolean =>
  isFields(input) &&
  Object.entries(input).every(([key, value]) => typeof value !== 'object' && /id$|^(block|timeout)$/i.test(key));

/** Reads text that is nothing but `<name>value</name>` fields. */
function taggedFields(text: string): Record<string, string> | undefined {
  const fields = new Map<string, string>();
  const opening = /\s*<(\w+)>/y;
  let end = 0;
  for (let tag = opening.exec(text); tag?.[1]; tag = opening.exec(text)) {
    const closing = `</${tag[1]}>`;
    // Output may quote the closing tag, so the last one ends it.
    const isOutput = /^(?:std|output)/.test(tag[1]);
    const close = isOutput ? text.lastIndexOf(closing) : text.indexOf(closing, opening.lastIndex);
    if (close < opening.lastIndex || fields.has(tag[1])) return undefined;
    fields.set(tag[1], text.slice(opening.lastIndex, close).replace(/^\n/, '').trimEnd());
    opening.lastIndex = end = close + closing.length;
  }
  return text.slice(end).trim() ? undefined : Object.fromEntries(fields);
}

/** What a tool that looks in on a background task answers: facts about the task, and what it printed. */
export function taskReportIn(text: string): { facts: unknown; stdout?: string; stderr?: string } | undefined {
  const tagged = taggedFields(text);
  if (!tagged) {
    const facts = parseJson(text);
    return isFields(facts) ? { facts } : undefined;
  }
  const { stdout, output, stderr, ...facts } = tagged;
  return { facts, stdout: [stdout, output].filter(Boolean).join('\n'), stderr };
}
