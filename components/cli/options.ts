import { parseArgs } from 'node:util';
import { MARKS, type FormatName } from '../formats/registry.js';
import type { RedactOptions } from '../queries/redaction/redact.js';
import { FOLDS, type Fold } from '../queries/view.js';
import { themeNames } from './package-files.js';

const FORMATS = (Object.keys(MARKS) as FormatName[]).sort();
const TARGETS = ['html', 'markdown'] as const;

export const help = (): string => `Usage: tool-blocks LOG... [options]

Writes an agent's log as one HTML file that opens from disk, or as Markdown. LOG is a file in
any known format, or - for standard input. A log's subagent files are picked up.

  -o, --output FILE           where to write (default: standard output)
      --to KIND               ${TARGETS.join(', ')} (default: html)
      --from FORMAT           the log's format (default: tell it from the log)
      --fragment              only the tags, to put in a page of your own
      --theme NAME            ${themeNames().join(', ')} (default: follow the system)
      --fold LEVEL            ${FOLDS.join(', ')} (default: header)
      --redact                mask what looks secret
      --redact-pattern REGEX  mask this too; may be repeated, and implies --redact
      --shorten-home          write home folders as ~; implies --redact
      --omit-images           leave images out; implies --redact
      --omit-thinking         leave thinking out; implies --redact
  -h, --help
  -v, --version

Formats: ${FORMATS.join(', ')}

A log can hold secrets, such as keys in command output. Without --redact, all of it goes into
the file. Masking is a net, not a proof: read the file before you share it.`;

export interface Options {
  readonly logs: readonly string[];
  /** Standard output, if absent. */
  readonly output?: string;
  readonly to: (typeof TARGETS)[number];
  readonly from?: FormatName;
  readonly fragment?: boolean;
  readonly theme?: string;
  readonly fold?: Fold;
  /** Absent if nothing is to be masked. */
  readonly redaction?: RedactOptions;
  readonly help?: boolean;
  readonly version?: boolean;
}

function oneOf<Name extends string>(what: string, names: readonly Name[], given: string | undefined): Name | undefined {
  const name = names.find((each) => each === given);
  if (given !== undefined && !name) throw new Error(`Unknown ${what} "${given}". Use ${names.join(', ')}.`);
  return name;
}

function toPattern(source: string, index: number): RegExp {
  try {
    return new RegExp(source);
  } catch (error) {
    // The engine's message quotes the pattern, which may be the secret itself.
    const cause = String(error).split(': ').at(-1);
    throw new Error(`--redact-pattern number ${index + 1} is not a regular expression: ${cause}.`, { cause: error });
  }
}

/** Throws, in one line for the user, if the arguments make no sense. */
export function readOptions(): Options {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      output: { type: 'string', short: 'o' },
      to: { type: 'string' },
      from: { type: 'string' },
      fragment: { type: 'boolean' },
      theme: { type: 'string' },
      fold: { type: 'string' },
      redact: { type: 'boolean' },
      'redact-pattern': { type: 'string', multiple: true },
      'shorten-home': { type: 'boolean' },
      'omit-images': { type: 'boolean' },
      'omit-thinking': { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean', short: 'v' },
    },
  });
  const to = oneOf('kind of output', TARGETS, values.to) ?? 'html';
  const onlyForHtml = (['fragment', 'theme', 'fold'] as const).find((name) => values[name] !== undefined);
  if (to !== 'html' && onlyForHtml) throw new Error(`--${onlyForHtml} is for HTML, and does not go with --to ${to}.`);
  const redaction = {
    patterns: values['redact-pattern']?.map(toPattern),
    shortenHome: values['shorten-home'],
    omitImages: values['omit-images'],
    omitThinking: values['omit-thinking'],
  };
  return {
    logs: positionals,
    output: values.output === '-' ? undefined : values.output,
    to,
    from: oneOf('format', FORMATS, values.from),
    fragment: values.fragment,
    theme: oneOf('theme', themeNames(), values.theme),
    fold: oneOf('fold level', FOLDS, values.fold),
    redaction: values.redact || Object.values(redaction).some(Boolean) ? redaction : undefined,
    help: values.help,
    version: values.version,
  };
}
