/** Reads the logs, masks the run and words the export. It writes nothing. */
import { toHTML, toMarkdown } from '../html/index.js';
import { foundInExport } from '../export/shown-run.js';
import { toPage } from '../html/to-page.js';
import type { Problem } from '../model/items.js';
import { countSkippedLines } from '../model/problems.js';
import { headingOf } from '../queries/heading.js';
import { leaveOut } from '../queries/redaction/leave-out.js';
import { maskRun } from '../queries/redaction/redact.js';
import type { FoundSecret, Secrets } from '../queries/redaction/secrets.js';
import type { Transcript } from '../transcript/transcript.js';
import { packageFile } from './disk.js';
import type { Options } from './options.js';
import { describeProblem, readLogs } from './read-logs.js';
import { refuseLargeRun } from './size-limits.js';

interface Exported {
  readonly bytes: Uint8Array;
  readonly warnings: readonly string[];
  readonly ofSecrets: string | undefined;
}

const MOST_LINES_NAMED = 10;

function warningsOf(problems: readonly Problem[]): string[] {
  const lines = problems.filter(({ line }) => line !== undefined).slice(0, MOST_LINES_NAMED);
  const general = problems.filter(({ line, unlistedLines }) => line === undefined && !unlistedLines);
  const count = countSkippedLines(problems);
  const rest = `${count.toLocaleString('en')} lines were skipped in all.`;
  return [...[...general, ...lines].map(describeProblem), ...(count > lines.length ? [rest] : [])];
}

function describeSecrets(found: readonly FoundSecret[], areMasked: boolean): string | undefined {
  if (found.length === 0) return undefined;
  const kinds = [...new Set(found.map(({ kind }) => kind))].join(', ');
  const values = found.length === 1 ? '1 value that looks' : `${found.length} values that look`;
  return areMasked
    ? `Masked ${values} secret (${kinds}).`
    : `Nothing is masked, so the output holds ${values} secret (${kinds}).`;
}

async function textOf(
  run: Transcript,
  { form, theme, fold, lang }: Options,
  title: () => string | undefined,
): Promise<string> {
  if (form === 'markdown') return toMarkdown(run, { redact: false, lang });
  if (form === 'fragment')
    return toHTML(run, { fold, lang }).replace('<tool-transcript', theme ? `$& data-tb-theme="${theme}"` : '$&');
  return toPage(run, {
    script: packageFile('dist/tool-blocks.js'),
    styles: ['static', ...(theme ? [theme] : [])].map((name) => packageFile(`themes/${name}.css`)),
    title: title(),
    fold,
    lang,
  });
}

export async function exportRun(options: Options, secrets: Secrets): Promise<Exported> {
  const { form, masks, redaction } = options;
  const transcript = await readLogs(options);
  refuseLargeRun(transcript, options);
  const masked = maskRun(transcript, secrets, redaction);
  // A title goes into histories and link previews, so it is masked even where the run is not.
  const title = (): string | undefined => headingOf(masked).title;
  const text = await textOf(masks ? masked : leaveOut(transcript, redaction), options, title);
  // Markdown holds less of a run than HTML does.
  const found = foundInExport(secrets.found, masks && form === 'markdown' ? text : masked);
  const warnings = warningsOf(transcript.problems);
  return { bytes: new TextEncoder().encode(text), warnings, ofSecrets: describeSecrets(found, masks) };
}
