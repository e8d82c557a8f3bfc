/** What a call did, as text that is the same whichever agent did it, with whichever tool, in whichever folder. */
import type { ShellAction } from '../../model/action.js';
import type { Call } from '../../model/items.js';
import { verbOf } from '../call-line.js';
import { runPath } from './run-path.js';

export interface Deed {
  readonly exact: string;
  /** Shared by calls that are alike without being the same, such as one command piped into different filters. */
  readonly rough: string;
}

const WRAPPER = /^(?:\S*\/)?(?:ba|z|da)?sh\s+-l?c\s+(?:'([^']*)'|"([^"\\]*)"|([^\s'"]+))$/;
const CHANGE_OF_FOLDER = /^cd\s+(['"]?)([^'";&|]+?)\1\s*&&\s*/;
/** One file, and nothing that a shell would expand or redirect. */
const FILE_READ =
  /^(?:cat(?:\s+-n)?|nl(?:\s+-ba)?|(?:head|tail)(?:\s+-n\s*\+?\d+|\s+-\d+)?|sed\s+-n\s+['"]?\d+(?:,[\d$]+)?p['"]?)\s+(?:'([^']+)'|"([^"$`]+)"|([^\s'"|&;<>*?$`-][^\s'"|&;<>*?$`]*))$/;
/** An input longer than this is told apart by its start. */
const LONGEST_INPUT = 2000;

const deed = (exact: string, rough = exact): Deed => ({ exact, rough });

/** The text of whichever of a pattern's groups matched. */
const capturedBy = (pattern: RegExp, text: string): string | undefined => pattern.exec(text)?.slice(1).find(Boolean);

function shellDeed({ command, language }: ShellAction, cwd: string | undefined): Deed {
  if (language) return deed(`${language} ${command.trim()}`);
  let script = (capturedBy(WRAPPER, command.trim()) ?? command).trim();
  const [change, , folder] = CHANGE_OF_FOLDER.exec(script) ?? [];
  if (change && folder && runPath(folder, cwd) === '.') script = script.slice(change.length);
  const file = capturedBy(FILE_READ, script);
  if (file) return deed(`read ${runPath(file, cwd)}`);
  if (cwd && cwd.length > 1) script = script.replaceAll(`${cwd}/`, '');
  return deed(`shell ${script}`, `shell ${script.split(/\s(?:\||\d?>)/, 1)[0]?.trim()}`);
}

function inputText(input: unknown): string {
  const sorted = (_: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  try {
    return (JSON.stringify(input, sorted) ?? '').slice(0, LONGEST_INPUT);
  } catch {
    return '';
  }
}

export function deedOf({ action, name, input }: Call, cwd: string | undefined): Deed {
  switch (action.kind) {
    case 'read':
      return deed(`read ${runPath(action.path, cwd)}`);
    case 'search': {
      const exact = `search ${action.query ?? ''}\n${runPath(action.path ?? '.', cwd)}`;
      return deed(exact, action.query ? `search ${action.query}` : exact);
    }
    case 'edit':
      return deed(
        `edit ${action.files
          .map(({ path }) => runPath(path, cwd))
          .sort()
          .join('\n')}`,
      );
    case 'shell':
      return shellDeed(action, cwd);
    case 'web':
      return action.url === undefined ? deed(`web ${action.query ?? ''}`, 'web') : deed(`fetch ${action.url}`);
    case 'computer': {
      const steps = action.steps.map(({ does, target, text }) => [does, target, text]);
      return deed(`computer ${JSON.stringify(steps)}`, `computer ${action.steps[0]?.does ?? ''}`);
    }
    case 'plan':
      return deed(`plan ${verbOf(action)}`);
    case 'delegate':
      return deed(`delegate ${(action.prompt ?? action.title).trim()}`, 'delegate');
    case 'ask':
      return deed(`ask ${action.questions.map(({ text }) => text).join('\n')}`, 'ask');
    case 'other': {
      const tool = `other ${action.purpose ?? `${action.server ?? ''} ${action.tool ?? name}`}`;
      return deed(`${tool} ${inputText(input)}`, tool);
    }
  }
}
