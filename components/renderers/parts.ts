/** Paints the description of a body as elements. */
import { html, nothing, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import CircleCheck from 'lucide/dist/esm/icons/circle-check.mjs';
import CircleDot from 'lucide/dist/esm/icons/circle-dot.mjs';
import Circle from 'lucide/dist/esm/icons/circle.mjs';
import type { DiffOrigin } from '../context/comments.js';
import { icon } from '../content/icon.js';
import { longList } from '../templates/long-list.js';
import { renderPathLink, type PathTarget } from '../templates/path-link.js';
import type { Words } from '../language/words.js';
import type { FileDiff, FileEdit, PlanStep } from '../model/action.js';
import type { SourceBlock } from '../model/items.js';
import { renderJson } from '../payloads/tool-json/late-json.js';
import {
  describeSource,
  isBodyList,
  type Body,
  type CodePart,
  type DataPart,
  type EditPart,
  type FileNamePart,
  type MarkedChoice,
  type Part,
  type TerminalPart,
} from '../queries/body.js';
import { stepTitle, stepWord } from '../queries/call-line.js';
import { placedDiffs } from '../queries/file-texts.js';
import { stripAnsi } from '../text/ansi.js';
import { markDirectionControls } from '../text/invisible.js';
import { exactJson } from '../text/json-text.js';
import { hitsByFile, renderLinkedHits } from './hits.js';
import type { RenderContext } from './renderer.js';

export const MAX_LINES = 20;
export const MAX_WORDS_LENGTH = 5000;
/** About five lines. */
const DIFF_HEIGHT = 120;
/** Guesses in pixels, for the entries of a list that are not drawn yet. */
const ENTRY_HEIGHTS = { blocks: 80, files: DIFF_HEIGHT, questions: 96 };

const ALONE: DiffOrigin = {};
const AMONG_OTHERS: DiffOrigin = { hasSiblings: true };

export const STEP_MARKS = {
  pending: { shape: Circle, className: 'pending' },
  in_progress: { shape: CircleDot, className: 'active' },
  completed: { shape: CircleCheck, className: 'completed' },
  cancelled: { shape: Circle, className: 'dropped' },
} as const;

const renderCode = ({ text }: Omit<CodePart, 'type'>): TemplateResult =>
  html`<tool-code exportparts="payload" max-lines=${MAX_LINES} wrap .content=${text}></tool-code>`;

const renderData = ({ value }: DataPart): unknown =>
  renderJson(value, () => renderCode({ text: typeof value === 'string' ? value : exactJson(value) }));

/** Words that belong in a line of their own. Far too many go into a box, which lays out only a part of them. */
export const renderWords = (text: string | undefined): unknown =>
  text && text.length > MAX_WORDS_LENGTH ? renderCode({ text }) : text && markDirectionControls(text);

export const renderErrorLine = (line: string): unknown =>
  line ? html`<div part="error" class="error-line" dir="auto">${markDirectionControls(line)}</div>` : nothing;

/** Opening a failure must not hide its cause behind "+N lines". */
export function clampedCauseOf({ output = '', cause }: TerminalPart): string {
  const lines = cause ? output.split('\n', MAX_LINES + 1) : [];
  if (!cause || lines.length <= MAX_LINES) return '';
  return stripAnsi(lines.slice(0, MAX_LINES).join('\n')).includes(cause) ? '' : cause;
}

const renderTerminal = (part: TerminalPart): TemplateResult =>
  html`<tool-terminal
      exportparts="payload"
      command=${ifDefined(part.command)}
      max-lines=${MAX_LINES}
      ?streaming=${part.streaming}
      .content=${part.output}
      .stderr=${part.stderr}
    ></tool-terminal>
    ${renderErrorLine(clampedCauseOf(part))}`;

const renderFileText = (text: string, path: string, firstLine: number, streaming = false): TemplateResult =>
  html`<tool-code
    exportparts="payload"
    path=${path}
    start-line=${firstLine}
    max-lines=${MAX_LINES}
    ?streaming=${streaming}
    .content=${text}
  ></tool-code>`;

function renderDiff(diff: FileDiff, path: string, origin: DiffOrigin): TemplateResult {
  return 'hunks' in diff
    ? html`<tool-diff
        exportparts="payload"
        layout="auto"
        path=${path}
        .origin=${origin}
        .hunks=${diff.hunks}
      ></tool-diff>`
    : html`<tool-diff
        exportparts="payload"
        layout="auto"
        path=${path}
        .origin=${origin}
        .oldText=${diff.before}
        .newText=${diff.after}
      ></tool-diff>`;
}

/** `origins` has an entry for each diff, where the elements around them do not say which call made it. */
export const renderDiffs = (diffs: readonly FileDiff[], path: string, origins: readonly DiffOrigin[] = []): unknown =>
  longList(
    diffs,
    (some, start) =>
      some.map((diff, at) => renderDiff(diff, path, origins[start + at] ?? (diffs.length > 1 ? AMONG_OTHERS : ALONE))),
    DIFF_HEIGHT,
  );

const renderEdit = ({ file, wholeText, streaming }: EditPart): unknown =>
  wholeText === undefined
    ? renderDiffs(placedDiffs(file), file.path)
    : renderFileText(wholeText, file.path, 1, streaming);

const firstLineOf = ({ diffs: [first] }: Pick<FileEdit, 'diffs'>): number | undefined =>
  first && 'hunks' in first ? first.hunks[0]?.newStart : undefined;

/** A deleted file cannot be opened. */
export const linkTo = (file: Pick<FileEdit, 'path' | 'change' | 'diffs'>): PathTarget | undefined =>
  file.change === 'deleted' ? undefined : { path: file.path, line: firstLineOf(file) };

function renderFileName({ file, name, change }: FileNamePart, { pathLinks }: RenderContext): TemplateResult {
  const path = html`<bdi dir="ltr">${name}</bdi>`;
  const link = pathLinks && linkTo(file);
  return html`<p class="note">${link ? renderPathLink(link, path) : path} ${change}</p>`;
}

function renderArgument([name, value]: readonly [string, string | CodePart | DataPart]): TemplateResult {
  const [sort, shown] =
    typeof value === 'string'
      ? ['inline', markDirectionControls(value)]
      : ['boxed', value.type === 'data' ? renderData(value) : renderCode(value)];
  return html`<dt>${renderWords(name)}</dt>
    <dd class=${sort}>${shown}</dd>`;
}

function renderSource(source: SourceBlock, context: RenderContext): TemplateResult {
  const { name, href, host, remark } = describeSource(source);
  const title = renderWords(name);
  return html`<li>
    ${href ? html`<a href=${href} target="_blank" rel="noopener noreferrer">${title}</a>` : html`<span>${title}</span>`}
    ${host === undefined ? nothing : html`<span class="host">${renderWords(host)}</span>`}
    ${renderBody(remark, context)}
  </li>`;
}

/** A message's sources are numbered, as the marks in its text are. */
export const renderSources = (
  sources: readonly SourceBlock[],
  context: RenderContext,
  isNumbered = false,
): TemplateResult =>
  html`<div>
    ${longList(
      sources,
      (some, start) =>
        html`<ol class=${isNumbered ? 'sources numbered' : 'sources'} start=${start + 1}>
          ${some.map((source) => renderSource(source, context))}
        </ol>`,
    )}
  </div>`;

/** `wrap` puts the step's icon and words inside something else, such as a button. */
export function renderStep(
  step: PlanStep,
  words: Words,
  wrap = (content: TemplateResult): unknown => content,
): TemplateResult {
  const { shape, className } = STEP_MARKS[step.status ?? 'pending'];
  const content = html`${icon(shape)}<span dir="auto">${renderWords(stepTitle(step, words))}</span
    ><span class="spoken">${stepWord(step, words)}</span>`;
  return html`<li class=${className}>${wrap(content)}</li>`;
}

const renderChoice = ({ label, description, isChosen }: MarkedChoice, words: Words): TemplateResult =>
  html`<li class=${isChosen ? 'active' : ''}>
    ${icon(isChosen ? CircleCheck : Circle)}
    <span dir="auto">${renderWords(label)} <span class="note">${renderWords(description)}</span></span>
    ${isChosen ? html`<span class="spoken">${words.say('chosen')}</span>` : nothing}
  </li>`;

function renderChecklist<Entry>(entries: readonly Entry[], render: (entry: Entry) => unknown): TemplateResult {
  const renderSome = (some: readonly Entry[]): TemplateResult =>
    html`<ul class="checklist">
      ${some.map(render)}
    </ul>`;
  return html`<div>${longList(entries, renderSome)}</div>`;
}

function renderPart(part: Part, context: RenderContext): unknown {
  const { words } = context;
  switch (part.type) {
    case 'note':
      return html`<p class="note" dir="auto">${renderWords(part.text)}</p>`;
    case 'markdown':
      return html`<tool-markdown
        ?streaming=${part.streaming}
        .isWebPage=${part.isWebPage}
        .content=${part.text}
      ></tool-markdown>`;
    case 'code':
      return renderCode(part);
    case 'data':
      return renderData(part);
    case 'program':
      return html`<tool-code
        exportparts="payload"
        language=${part.language}
        max-lines=${MAX_LINES}
        .content=${part.text}
      ></tool-code>`;
    case 'excerpt':
      return renderFileText(part.text, part.path, part.firstLine);
    case 'terminal':
      return renderTerminal(part);
    case 'hits':
      return context.pathLinks
        ? renderLinkedHits(part.text, part.searched, context)
        : html`<tool-terminal
            exportparts="payload"
            max-lines=${MAX_LINES}
            .content=${hitsByFile(part.text, context)}
            .source=${part.text}
          ></tool-terminal>`;
    case 'edit':
      return renderEdit(part);
    case 'file-name':
      return renderFileName(part, context);
    case 'arguments':
      return html`<dl class="arguments">${part.entries.map(renderArgument)}</dl>`;
    case 'sources':
      return renderSources(part.sources, context);
    case 'media':
      return html`<tool-media .block=${part.media}></tool-media>`;
    case 'steps':
      return renderChecklist(part.steps, (step) => renderStep(step, words));
    case 'question':
      return html`<div dir="auto">${renderWords(part.text)}</div>
        ${renderChecklist(part.choices, (choice) => renderChoice(choice, words))}`;
    case 'failure':
      return html`<div class="failure">${renderBody(part.body, context)}</div>`;
    case 'list':
      return longList(
        part.entries,
        (some) => some.map((describe) => renderBody(describe(), context)),
        ENTRY_HEIGHTS[part.of],
      );
  }
}

export function renderBody(body: Body, context: RenderContext): unknown {
  if (!body) return nothing;
  return isBodyList(body) ? body.map((inner) => renderBody(inner, context)) : renderPart(body, context);
}
