import { parseArgs } from 'node:util';
import { knownFormats, type FormatName } from '../formats/registry.js';
import { wordsFor } from '../language/words.js';
import type { RedactOptions } from '../queries/redaction/redact.js';
import { FOLDS, type Fold } from '../queries/view.js';
import { themeNames } from './disk.js';

const FORMATS = knownFormats()
  .map(({ name }) => name)
  .sort();
const TARGETS = ['html', 'markdown'] as const;

export const help = (): string => `Usage: tool-blocks LOG... [options]
       tool-blocks serve [FOLDER...]        open your sessions in a browser
       tool-blocks list [FOLDER...]         list them
       tool-blocks search TEXT [FOLDER...]  list those that show a text

Writes an agent's log as one HTML file that opens from disk, or as Markdown, with what looks
secret masked. LOG is a file in any known format, which may end in .gz or .zst, or - for
standard input. A log's subagent files are picked up. Several logs must be of one session.
serve, list and search each have a --help. A log of such a name is given as ./list.

  -o, --output FILE           where to write (default: standard output)
      --to KIND               ${TARGETS.join(', ')} (default: markdown for a FILE.md, else html)
      --from FORMAT           the log's format (default: tell it from the log)
      --fragment              only the tags, to put in a page of your own
      --theme NAME            ${themeNames().join(', ')} (default: follow the system)
      --fold LEVEL            ${FOLDS.join(', ')} (default: header)
      --lang LANGUAGE         en, zh: the language of the export's own words (default: en)
      --no-redact             mask nothing
      --redact                mask what looks secret (the default)
      --redact-pattern REGEX  mask this too; may be repeated
      --shorten-home          write home folders as ~
      --omit-images           leave images out
      --omit-thinking         leave thinking out
  -h, --help
  -v, --version

Formats: ${FORMATS.join(', ')}

A log can hold secrets, such as keys in command output. Masking is a net, not a proof: read
the file before you share it.`;

export type Form = 'page' | 'fragment' | 'markdown';

export interface Options {
  readonly logs: readonly string[];
  /** Standard output, if absent. */
  readonly output?: string;
  readonly form: Form;
  readonly from?: FormatName;
  readonly theme?: string;
  readonly fold?: Fold;
  readonly lang?: string;
  readonly masks: boolean;
  /** What it leaves out is left out with or without masking. */
  readonly redaction: RedactOptions;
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
      lang: { type: 'string' },
      redact: { type: 'boolean' },
      'no-redact': { type: 'boolean' },
      'redact-pattern': { type: 'string', multiple: true },
      'shorten-home': { type: 'boolean' },
      'omit-images': { type: 'boolean' },
      'omit-thinking': { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean', short: 'v' },
    },
  });
  const isNamedMarkdown = !values.fragment && /\.(?:md|markdown)$/i.test(values.output ?? '');
  const to = oneOf('kind of output', TARGETS, values.to) ?? (isNamedMarkdown ? 'markdown' : 'html');
  const onlyForHtml = (['fragment', 'theme', 'fold'] as const).find((name) => values[name] !== undefined);
  if (to !== 'html' && onlyForHtml) throw new Error(`--${onlyForHtml} is for HTML, and does not go with Markdown.`);
  const asksForMasking = (['redact', 'redact-pattern'] as const).find((name) => values[name] !== undefined);
  if (values['no-redact'] && asksForMasking)
    throw new Error(`--no-redact masks nothing, and does not go with --${asksForMasking}. Leave one of them out.`);
  if (values.output === '') throw new Error('--output needs the name of a file.');
  const redaction = {
    patterns: values['redact-pattern']?.map(toPattern),
    shortenHome: values['shorten-home'],
    omitImages: values['omit-images'],
    omitThinking: values['omit-thinking'],
  };
  return {
    logs: positionals,
    output: values.output === '-' ? undefined : values.output,
    form: to === 'markdown' ? to : values.fragment ? 'fragment' : 'page',
    from: oneOf('format', FORMATS, values.from),
    theme: oneOf('theme', themeNames(), values.theme),
    fold: oneOf('fold level', FOLDS, values.fold),
    lang: values.lang && wordsFor(values.lang).lang,
    masks: !values['no-redact'],
    redaction,
    help: values.help,
    version: values.version,
  };
}
