import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { ifDefined } from 'lit/directives/if-defined.js';
import { keyed } from 'lit/directives/keyed.js';
import { repeat } from 'lit/directives/repeat.js';
import chevron from 'lucide/dist/esm/icons/chevron-right.mjs';
import { icon } from '../../content/icon.js';
import { placeOf } from '../../context/place.js';
import { Scope } from '../../context/scope.js';
import { textFrom } from '../../dom/converters.js';
import '../../language/en/views.js';
import '../../language/en/sessions.js';
import '../../language/en/review.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import type { Words } from '../../language/words.js';
import type { Call } from '../../model/items.js';
import { changeWord } from '../../queries/call-body.js';
import { Comparison, type Compared } from '../../queries/compare/comparison.js';
import type { ComparedFile, FileChange } from '../../queries/compare/files.js';
import { outcomesDiffer, type StepPair } from '../../queries/compare/steps.js';
import type { ComparedTotal, Total } from '../../queries/compare/totals.js';
import { lineFigures } from '../../queries/figures.js';
import { renderDiffs } from '../../renderers/parts.js';
import { longList } from '../../templates/long-list.js';
import { markDirectionControls } from '../../text/invisible.js';
import { asFields, asList } from '../../text/narrow.js';
import type { Transcript } from '../../transcript/transcript.js';
import { runViewStyles } from '../run-view.styles.js';
import { NAMES, shown } from '../transcript-usage/usage-figures.js';
import { compareStyles } from './transcript-compare.styles.js';

const SIDES = [0, 1] as const;

type Side = (typeof SIDES)[number];

/** Live runs are compared again no more often than this. */
const REDRAW_MS = 100;
/** After a slow comparison, the page is left alone for so many times as long. */
const REST_FACTOR = 8;
/** Of more files that differ, drawing every diff at once would bury the steps. */
const MOST_FILES_OPEN = 5;

const FIGURE_NAMES = { ...NAMES, calls: 'usageCalls', failures: 'compareFailures' } as const;
const VERDICTS = {
  same: 'compareSameChange',
  different: 'compareDifferentChange',
  otherEdits: 'compareOtherEdits',
  unknown: 'compareUnknownChange',
} as const;

/** By its shape, since it may come from another copy of the library. */
const isTranscript = (value: unknown): value is Transcript =>
  typeof asFields(value).subscribe === 'function' && Array.isArray(asFields(value).items);

const letterOf = (side: Side, words: Words): string => words.say(side ? 'compareSecond' : 'compareFirst');

const isChangedOtherwise = ({ verdict }: Pick<ComparedFile, 'verdict'>): boolean =>
  verdict === 'different' || verdict === 'otherEdits';

const isDifference = (pair: StepPair): boolean => pair.match !== 'same' || outcomesDiffer(pair);

const figureText = (figure: ComparedTotal['figure'], value: number, words: Words): string =>
  figure === 'calls' || figure === 'failures' ? words.number(value) : shown(figure, value, words);

/**
 * Two runs side by side, of any two agents: what each took, the files that each changed, and their steps lined up by
 * what they did. It follows runs that are live.
 *
 * @tagname transcript-compare
 * @csspart run - The heading of one run.
 * @csspart totals - The table of time, tokens, cost, calls and failures.
 * @csspart file - A file that either run changed.
 * @csspart step - A call, beside its like in the other run.
 * @csspart verdict - How a file or a step differs.
 * @csspart payload - A diff.
 * @csspart empty - What is said until there are two runs.
 */
export class TranscriptCompare extends LitElement {
  static override styles = [runViewStyles, compareStyles];

  /** The two runs, which are called A and B. */
  @property({ attribute: false }) transcripts: readonly (Transcript | undefined)[] = [];

  /** Without `transcripts`: the `id`s of two `tool-transcript` tags, whose feeds have the runs. */
  @property() for = '';

  readonly #language = new NearestLanguage(this);
  /** Whether each file is open, if the reader has chosen. */
  readonly #openFiles = new Map<string, boolean>();
  #leaveRoots: (() => void)[] = [];
  #comparison?: Comparison;
  #compared?: Compared;
  #scopes: readonly [Scope, Scope] = [new Scope(), new Scope()];
  #onlyDifferences = false;
  #unfollow?: () => void;
  #timer?: ReturnType<typeof setTimeout>;
  #restMs = REDRAW_MS;

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopFollowing();
    this.#watchRoots([]);
  }

  protected override willUpdate(): void {
    const given = asList(this.transcripts);
    const roots = given.length || !this.isConnected ? [] : this.#namedRoots();
    this.#watchRoots(roots);
    const runs = given.length ? given : roots.map((scope) => scope?.shown.transcript);
    const [first, second] = runs.map((run) => (isTranscript(run) ? run : undefined));
    const [wasFirst, wasSecond] = this.#comparison?.runs ?? [];
    if (first !== wasFirst || second !== wasSecond) {
      this.#stopFollowing();
      this.#openFiles.clear();
      this.#scopes = [new Scope(), new Scope()];
      this.#comparison = first && second && new Comparison([first, second]);
    }
    if (this.isConnected) this.#unfollow ??= this.#comparison?.follow(this.#redrawSoon);
    const start = performance.now();
    this.#compared = this.#comparison?.compared;
    this.#restMs = Math.max(REDRAW_MS, (performance.now() - start) * REST_FACTOR);
  }

  protected override render(): unknown {
    const { words } = this.#language;
    const compared = this.#compared;
    if (!compared) return html`<p part="empty" class="empty">${words.say('compareEmpty')}</p>`;
    const renderRun = (side: Side): TemplateResult =>
      html`<div part="run" class="run">
        ${this.#renderLetter(side)} <transcript-header .transcript=${this.#comparison?.runs[side]}></transcript-header>
      </div>`;
    return html`<div class="sections" role="group" aria-label=${words.say('compareName')}>
      <div class="sides runs">${SIDES.map(renderRun)}</div>
      ${this.#renderTotals(compared.totals)} ${this.#renderFiles(compared.files)}
      ${keyed(this.#scopes, this.#renderSteps(compared))}
    </div>`;
  }

  #namedRoots(): (Scope | undefined)[] {
    return (textFrom(this.for).match(/\S+/g) ?? []).map((id) => {
      const root = (this.getRootNode() as Partial<Document>).getElementById?.(id);
      return root ? placeOf(root)?.scope : undefined;
    });
  }

  #watchRoots(roots: readonly (Scope | undefined)[]): void {
    for (const leave of this.#leaveRoots) leave();
    this.#leaveRoots = roots.flatMap(
      (scope) => scope?.shown.subscribe((change) => change === 'transcript' && this.requestUpdate()) ?? [],
    );
    if (!roots.includes(undefined)) return;
    // A root may be parsed, rendered or defined after this tag.
    const observer = new MutationObserver(this.#redrawSoon);
    observer.observe(this.getRootNode(), { subtree: true, childList: true, attributeFilter: ['id'] });
    this.#leaveRoots.push(() => observer.disconnect());
    if (!customElements.get('tool-transcript'))
      void customElements.whenDefined('tool-transcript').then(this.#redrawSoon);
  }

  #stopFollowing(): void {
    this.#unfollow?.();
    clearTimeout(this.#timer);
    this.#unfollow = this.#timer = undefined;
  }

  readonly #redrawSoon = (): void => {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.requestUpdate();
    }, this.#restMs);
  };

  #renderLetter(side: Side): TemplateResult {
    return html`<span class="letter">${letterOf(side, this.#language.words)}</span>`;
  }

  #renderTotals(all: readonly ComparedTotal[]): TemplateResult {
    const { words } = this.#language;
    const renderTotal = (figure: ComparedTotal['figure'], total: Total | undefined): TemplateResult => {
      if (!total) return html`<td class="aside">${words.say('usageNoModel')}</td>`;
      const value = figureText(figure, total.value, words);
      return html`<td>${total.isPartial ? words.say('usageAtLeast', { value }) : value}</td>`;
    };
    const renderFigure = ({ figure, totals, difference }: ComparedTotal): TemplateResult => {
      // Sums of costs differ in their last binary digits.
      const isSame = difference !== undefined && Math.abs(difference) < 1e-9;
      const signed = difference && `${difference > 0 ? '+' : '−'}${figureText(figure, Math.abs(difference), words)}`;
      return html`<tr>
        <th scope="row">${words.say(FIGURE_NAMES[figure])}</th>
        ${totals.map((total) => renderTotal(figure, total))}
        <td class="aside"><bdi>${isSame ? words.say('compareSame') : signed}</bdi></td>
      </tr>`;
    };
    return html`<table part="totals" aria-label=${words.say('usage')}>
      <thead>
        <tr>
          <td></td>
          ${SIDES.map((side) => html`<th scope="col">${this.#renderLetter(side)}</th>`)}
          <th scope="col">${words.say('compareDifference')}</th>
        </tr>
      </thead>
      <tbody>
        ${all.map(renderFigure)}
      </tbody>
    </table>`;
  }

  #renderFiles(files: readonly ComparedFile[]): TemplateResult {
    const { words } = this.#language;
    const differing = files.filter(isChangedOtherwise).length;
    const renderSome = (some: readonly ComparedFile[]): TemplateResult =>
      html`<ul>
        ${repeat(
          some,
          ({ path }) => path,
          (file) => this.#renderFile(file, isChangedOtherwise(file) && differing <= MOST_FILES_OPEN),
        )}
      </ul>`;
    return html`<div>
      <p class="lede"><span class="name" role="heading" aria-level="3">${words.say('changes')}</span></p>
      ${files.length ? longList(files, renderSome, 31) : html`<p class="empty">${words.say('compareNoFiles')}</p>`}
    </div>`;
  }

  #renderFile({ path, changes, verdict }: ComparedFile, opensByDefault: boolean): TemplateResult {
    const { words } = this.#language;
    const isOpen = this.#openFiles.get(path) ?? opensByDefault;
    const toggle = (): void => {
      this.#openFiles.set(path, !isOpen);
      this.requestUpdate();
    };
    const said =
      verdict === 'alone'
        ? words.say('compareOnlyIn', { run: letterOf(changes[0] ? 0 : 1, words) })
        : words.say(VERDICTS[verdict]);
    return html`<li part="file" class="file">
      <button type="button" class="entry" aria-expanded=${isOpen} @click=${toggle}>
        <bdi dir="ltr">${markDirectionControls(path)}</bdi>
        <span part="verdict" class="verdict ${isChangedOtherwise({ verdict }) ? 'differs' : ''}">${said}</span>
        ${icon(chevron)}
      </button>
      ${isOpen ? html`<div class="sides diffs">${SIDES.map((side) => this.#renderChange(side, changes[side], path))}</div>` : nothing}
    </li>`;
  }

  #renderChange(side: Side, change: FileChange | undefined, path: string): TemplateResult {
    const { words } = this.#language;
    const figures =
      change && lineFigures(change, words).map(({ text, tone }) => html`<bdi class=${tone ?? ''}>${text}</bdi> `);
    const isUndone = change?.isNet && !change.hasGaps && change.diffs.length === 0 && change.change === 'changed';
    const word =
      change && !isUndone ? changeWord(change, { words }) : words.say(change ? 'netNothing' : 'compareUnchanged');
    return html`<div>
      <p class="counts">${this.#renderLetter(side)} ${figures} <span class="verdict">${word}</span></p>
      ${change ? renderDiffs(change.diffs, path) : nothing}
    </div>`;
  }

  #renderSteps({ alignment: { pairs, gaveUp } }: Compared): TemplateResult {
    const { words } = this.#language;
    const differences = pairs.filter(isDifference);
    const listed = this.#onlyDifferences ? differences : pairs;
    const choose = ({ target }: Event): void => {
      this.#onlyDifferences = (target as HTMLInputElement).checked;
      this.requestUpdate();
    };
    const renderSome = (some: readonly StepPair[]): TemplateResult =>
      html`<ul>
        ${repeat(
          some,
          ({ calls }) => calls[0] ?? calls[1]?.id,
          (pair) => this.#renderPair(pair),
        )}
      </ul>`;
    const counts = { same: pairs.length - differences.length, total: pairs.length };
    return html`<div>
      <div class="lede">
        <span class="name" role="heading" aria-level="3">${words.say('compareSteps')}</span>
        ${pairs.length && !gaveUp ? html`<span>${words.say('compareStepsSame', counts)}</span>` : nothing}
        <label
          ><input
            type="checkbox"
            .checked=${this.#onlyDifferences}
            @change=${choose}
          />${words.say('compareOnlyDifferences')}</label
        >
      </div>
      ${gaveUp ? html`<p class="empty">${words.say('compareGaveUp')}</p>` : nothing}
      ${listed.length ? longList(listed, renderSome, 40) : html`<p class="empty">${words.say(pairs.length ? 'compareNoDifferences' : 'compareNoSteps')}</p>`}
    </div>`;
  }

  #renderPair(pair: StepPair): TemplateResult {
    const { words } = this.#language;
    const { calls, match } = pair;
    const differs = outcomesDiffer(pair);
    const notes = [match === 'similar' && words.say('compareSimilar'), differs && words.say('compareOutcomes')].filter(
      Boolean,
    );
    return html`<li part="step" class="sides pair">
      ${SIDES.map((side) => {
        const call = calls[side];
        return call ? keyed(call, this.#renderCall(call, side, match === 'alone')) : nothing;
      })}
      ${notes.length ? html`<p part="verdict" class="verdict ${differs ? 'differs' : ''}">${notes.join(' · ')}</p>` : nothing}
    </li>`;
  }

  #renderCall(call: Call, side: Side, isAlone: boolean): TemplateResult {
    const { words } = this.#language;
    const { id, name, status, durationMs, startedAt, endedAt, input, action, output, result } = call;
    const run = letterOf(side, words);
    // As a property, text stands for JSON.
    const given = typeof input === 'string' ? JSON.stringify(input) : input;
    return html`<div class="side ${side ? 'second' : ''} ${call.parentId ? 'nested' : ''}">
      <span class="letter" aria-hidden="true">${run}</span>
      <span class="spoken">${isAlone ? words.say('compareOnlyIn', { run }) : run}</span>
      <compared-step .scope=${this.#scopes[side]} .cwd=${this.#compared?.folders[side] ?? ''}>
        <tool-call
          call-id=${id}
          name=${name}
          status=${status}
          duration=${ifDefined(durationMs)}
          time=${ifDefined(startedAt)}
          end-time=${ifDefined(endedAt)}
          .input=${given}
          .action=${action}
          .output=${output}
          >${result ? html`<tool-result ?error=${result.error} .content=${result.content} .details=${result.details}></tool-result>` : nothing}</tool-call
        >
      </compared-step>
    </div>`;
  }
}
