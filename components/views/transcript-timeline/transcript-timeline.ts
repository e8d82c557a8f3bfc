import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import maximize from 'lucide/dist/esm/icons/maximize.mjs';
import zoomIn from 'lucide/dist/esm/icons/zoom-in.mjs';
import zoomOut from 'lucide/dist/esm/icons/zoom-out.mjs';
import '../../language/en/views.js';
import { icon, type IconShape } from '../../content/icon.js';
import { cssProperties } from '../../styles/dynamic-styles.js';
import { longList } from '../../templates/long-list.js';
import { statusLine } from '../../queries/status-line.js';
import type { Run } from '../../queries/digest.js';
import { TimelineDigest, type Lane, type Mark, type Track } from '../../queries/timeline.js';
import { durationOf } from '../../queries/usage.js';
import type { Work } from '../../queries/work.js';
import { callTitle } from '../../renderers/call-announcement.js';
import { callRow } from '../../renderers/call-row.js';
import { moveFocus } from '../../dom/focus.js';
import { markDirectionControls } from '../../text/invisible.js';
import { chartStyles } from '../chart.styles.js';
import { RunView } from '../run-view.js';
import { timelineStyles } from './transcript-timeline.styles.js';
import { Zoom } from './zoom.js';

/** Calls that start within one such part of the width share a mark. */
const COLUMNS = 120;
const MOST_GAPS = 40;
const LANE_HEIGHT = 120;
/** Where the axis is labelled, as shares of its width. */
const TICKS = [0, 0.25, 0.5, 0.75, 1];
/** For labels less than a second apart, which would otherwise read the same. */
const FINE_TIME = { hour: 'numeric', minute: '2-digit', second: '2-digit', fractionalSecondDigits: 2 } as const;
/** A mark with less of the width than this before the next has no room for words on any screen. */
const LEAST_CAPTION = 0.03;

/**
 * A run's calls as bars on a time axis, with a lane for each subagent and a row for each kind of work. Long idle gaps
 * are shortened. It zooms with `+`, `-` and `0`, its buttons, or a pinch or Ctrl and the wheel.
 * Without times in the source, it shows their order.
 *
 * @tagname transcript-timeline
 * @csspart summary - The sentence that says what the chart shows.
 * @csspart button - Each zoom button.
 * @csspart lane - One agent's calls.
 * @csspart bar - A call, or several that are too close together to tell apart.
 * @csspart work - The name of a row's kind of work.
 * @csspart gap - A stretch with no calls that has been shortened.
 * @csspart empty - What is said while there is no call.
 */
export class TranscriptTimeline extends RunView<TimelineDigest> {
  static override styles = [...RunView.styles, chartStyles, timelineStyles];

  readonly #zoom = new Zoom(this, () => ({
    length: this.digest?.axis.length ?? 0,
    narrowest: this.digest?.isTimed ? 10 : 5,
    box: this.renderRoot.querySelector('.field')?.getBoundingClientRect(),
  }));

  get #plot(): HTMLElement | null {
    return this.renderRoot.querySelector('.plot');
  }

  protected override createDigest(run: Run): TimelineDigest {
    return new TimelineDigest(run);
  }

  protected override forgetRun(): void {
    this.#zoom.reset();
  }

  /** A bar that has focus may leave the window, or join others in a mark. */
  protected override update(changed: PropertyValues): void {
    const hadFocus = this.shadowRoot?.activeElement?.matches('.bar');
    super.update(changed);
    if (hadFocus && !this.shadowRoot?.activeElement) this.#plot?.focus({ preventScroll: true });
  }

  protected override render(): unknown {
    const { digest } = this;
    const { words } = this.context;
    if (!digest?.callCount) return this.renderEmpty(words.say('timelineEmpty'));
    const zoom = this.#zoom;
    const { start, end } = zoom.window;
    const gaps = digest.isTimed ? digest.axis.gapsIn(start, end, MOST_GAPS) : [];
    const button = (shape: IconShape, label: string, isOff: boolean, press: () => void): TemplateResult =>
      html`<button
        type="button"
        part="button"
        aria-label=${label}
        title=${label}
        aria-disabled=${isOff}
        @click=${press}
      >
        ${icon(shape)}
      </button>`;
    return html`<div class="timeline" role="group" aria-label=${words.say('timeline')}>
      <div class="lede">
        <p id="summary" part="summary">${this.#summaryOf(digest)}</p>
        <p class="lede legend" aria-hidden="true">
          ${digest.failures.size ? html`<span><span class="bar error"></span>${words.say('statusError')}</span>` : nothing}
          ${digest.stopped.size ? html`<span><span class="bar denied"></span>${words.say('timelineStopped')}</span>` : nothing}
          ${digest.hasAsked ? html`<span><span class="bar asked"></span>${words.say('timelineAsked')}</span>` : nothing}
          ${gaps.length ? html`<span><span class="gap"></span>${words.say('timelineIdle')}</span>` : nothing}
        </p>
        <div class="zoom">
          ${button(zoomOut, words.say('zoomOut'), zoom.isWhole, () => zoom.zoom(-1))}
          ${button(zoomIn, words.say('zoomIn'), false, () => zoom.zoom(1))}
          ${button(maximize, words.say('zoomAll'), zoom.isWhole, () => zoom.reset())}
        </div>
      </div>
      <div
        class="plot ${zoom.isWhole ? 'whole' : ''}"
        dir="ltr"
        role="group"
        tabindex="0"
        aria-label=${words.say('timelineKeys')}
        aria-describedby="summary"
        @keydown=${this.#onKey}
        @wheel=${{ handleEvent: zoom.onWheel, passive: false }}
        @pointerdown=${zoom.onPointerDown}
      >
        <div class="scale">
          ${TICKS.map((share) => html`<span>${this.#scaleAt(digest, start + share * (end - start))}</span>`)}
        </div>
        <div class="field">
          ${gaps.map((gap) => {
            const label = words.say('timelineGap', { duration: words.duration(gap.durationMs) });
            return html`<div
              part="gap"
              class="gap"
              role="img"
              aria-label=${label}
              title=${label}
              ${this.#placed(gap)}
            ></div>`;
          })}
        </div>
        ${longList(digest.lanes, (some) => some.map((lane) => this.#renderLane(digest, lane)), LANE_HEIGHT)}
      </div>
    </div>`;
  }

  #onKey(event: KeyboardEvent): void {
    this.#zoom.onKey(event);
    moveFocus(event, 'button.bar');
  }

  #summaryOf({ callCount, failures, isTimed, axis }: TimelineDigest): string {
    const { words } = this.context;
    const calls = words.say('countCalls', { count: callCount });
    const span = isTimed ? words.say('timelineSpan', { calls, duration: words.duration(axis.durationMs) }) : calls;
    const failed = failures.size ? [words.say('countError', { count: failures.size })] : [];
    return [span, ...failed, ...(isTimed ? [] : [words.say('timelineOrder')])].join(' · ');
  }

  #scaleAt({ isTimed, axis, callCount }: TimelineDigest, position: number): string {
    const { words } = this.context;
    if (!isTimed) return words.say('timelineCall', { number: Math.min(Math.floor(position) + 1, callCount) });
    const { start, end } = this.#zoom.window;
    return words.time(axis.timeAt(position), end - start < TICKS.length * 1000 ? FINE_TIME : { timeStyle: 'medium' });
  }

  #placed(span: { readonly start: number; readonly end: number }): ReturnType<typeof cssProperties> {
    const { start, end } = this.#zoom.window;
    const [from = 0, to = 0] = [span.start, span.end].map(
      (at) => 100 * Math.max(0, Math.min((at - start) / (end - start), 1)),
    );
    return cssProperties({ left: `${from}%`, width: `${to - from}%` });
  }

  #renderLane(digest: TimelineDigest, { owner, tracks }: Lane): TemplateResult {
    const { context } = this;
    const { words } = context;
    let name = words.say('timelineMain');
    if (owner?.kind === 'activity') name = owner.rewound ? words.say('rewound') : owner.title || words.say('activity');
    else if (owner)
      name = (owner.action.kind === 'delegate' && owner.action.title) || callTitle(owner, context, owner.status);
    name = markDirectionControls(name.slice(0, 200));
    const renderWork = (work: Work): TemplateResult =>
      html`<div class="work" data-work=${work} role="group" aria-label=${words.say(`work${work}`)}>
        <div part="work" class="work-name" aria-hidden="true">${words.say(`work${work}`)}</div>
        <div>${tracks.filter((track) => track.work === work).map((track) => this.#renderTrack(digest, track))}</div>
      </div>`;
    return html`<div part="lane" class="lane" role="group" aria-label=${name}>
      ${digest.lanes.length > 1 ? html`<div class="lane-name" aria-hidden="true"><bdi>${name}</bdi></div>` : nothing}
      ${repeat(new Set(tracks.map(({ work }) => work)), String, renderWork)}
    </div>`;
  }

  #renderTrack(digest: TimelineDigest, track: Track): TemplateResult {
    const { start, end } = this.#zoom.window;
    const marks = digest.marksOf(track, start, end, COLUMNS);
    return html`<div class="track">
      ${repeat(
        marks,
        ({ bar }) => bar.call,
        (mark, index) => [this.#renderMark(mark), this.#renderCaption(mark, marks[index + 1]?.start ?? end)],
      )}
    </div>`;
  }

  /** Most calls are too short to hold any words, so these run on from a bar's start up to the next bar. */
  #renderCaption({ bar: { call }, start, count }: Mark, end: number): unknown {
    const { window } = this.#zoom;
    if (end - Math.max(start, window.start) < LEAST_CAPTION * (window.end - window.start)) return nothing;
    const { id, name, input, action, status } = call;
    const {
      label,
      summary = '',
      summaryKind,
    } = callRow({ id, name, input, action, status, callCount: 0 }, this.context);
    const subject = summaryKind === 'path' ? summary.replace(/^.*[\\/]/, '') : summary;
    const isTelling = action.kind !== 'other' && action.kind !== 'plan' && /\p{L}/u.test(subject);
    const text = markDirectionControls((isTelling ? subject : label).slice(0, 200));
    const more = count > 1 ? ` ${this.context.words.say('announceMore', { count: count - 1 })}` : '';
    return html`<span class="caption" aria-hidden="true" ${this.#placed({ start, end })}
      ><bdi>${text}${more}</bdi></span
    >`;
  }

  #renderMark(mark: Mark): TemplateResult {
    const { context } = this;
    const { words } = context;
    const { call } = mark.bar;
    const duration = durationOf(call);
    const action = this.digest?.actionOf(call) ?? call.action;
    const facts = [callTitle({ ...call, action }, context, call.status), statusLine(call, words).word];
    if (duration) facts.push(words.duration(duration));
    if (mark.count > 1) facts.push(words.say('announceMore', { count: mark.count - 1 }));
    const label = words.list(facts);
    return html`<button
      type="button"
      part="bar"
      class="bar ${call.status} ${call.approval && call.status !== 'error' ? 'asked' : ''}"
      tabindex="-1"
      aria-label=${label}
      title=${label}
      ${this.#placed(mark)}
      @click=${() => this.reveal(call.id)}
    ></button>`;
  }
}
