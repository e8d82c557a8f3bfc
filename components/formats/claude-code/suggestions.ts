/** Puts Claude Code's `PermissionUpdate`s into plain words. */
import { asFields, asList, asText, type Fields } from '../../text/narrow.js';

const REACH = new Map<unknown, string>([
  ['session', 'for the rest of this session'],
  ['cliArg', 'until Claude Code exits'],
  ['localSettings', 'in this project from now on, for you only'],
  ['projectSettings', 'in this project from now on, for everyone who shares its settings'],
  ['userSettings', 'in all your projects from now on'],
]);

const MODES = new Map<unknown, string>([
  ['default', 'Go back to asking before each change'],
  ['acceptEdits', 'Accept all file edits without asking'],
  ['bypassPermissions', 'Run every tool without asking'],
  ['plan', 'Only plan, and change nothing'],
  ['dontAsk', 'Refuse, without asking, whatever no rule allows'],
  ['auto', 'Let a classifier approve calls in your place'],
]);

const VERBS = new Map<unknown, string>([
  ['allow', 'allow'],
  ['deny', 'deny'],
  ['ask', 'ask before'],
]);

function callsOf({ toolName, ruleContent }: Fields): string {
  const [tool, pattern] = [asText(toolName) ?? 'a tool', asText(ruleContent)];
  return pattern ? `${tool}(${pattern})` : `every use of ${tool}`;
}

function changeOf(update: Fields): string {
  const { type, behavior, rules, mode, directories } = update;
  const verb = VERBS.get(behavior) ?? asText(behavior) ?? 'cover';
  const calls = asList(rules).map(asFields).map(callsOf).join(' and ') || 'nothing';
  const folders = asList(directories).map(asText).join(' and ');
  switch (type) {
    case 'addRules':
      return `${verb.charAt(0).toUpperCase()}${verb.slice(1)} ${calls}`;
    case 'replaceRules':
      return `Replace all "${asText(behavior)}" rules with ones that ${verb} ${calls}`;
    case 'removeRules':
      return `Remove the rules that ${verb} ${calls}`;
    case 'setMode':
      return MODES.get(mode) ?? `Switch to the mode "${asText(mode)}"`;
    case 'addDirectories':
      return `Give access to ${folders}`;
    case 'removeDirectories':
      return `Take away access to ${folders}`;
  }
  // What is not understood would be granted all the same, so it is shown whole.
  return `Apply ${JSON.stringify(update)}`;
}

/** What "Always allow" would change, where, and for how long. A sentence for each suggestion. */
export function describeSuggestions(suggestions: unknown): string | undefined {
  const sentences = asList(suggestions)
    .map(asFields)
    .map((update) => {
      const place = asText(update.destination);
      return `${[changeOf(update), REACH.get(place) ?? (place && `in ${place}`)].filter(Boolean).join(' ')}.`;
    });
  return sentences.join(' ') || undefined;
}
